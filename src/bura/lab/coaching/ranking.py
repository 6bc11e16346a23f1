"""Does loss rank players as the arena does, and is luck fair? A review's sums, for many games."""

from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from bura import bots
from bura.bots.network import Floats
from bura.bots.v1.critic import CRITIC_FEATURES, describe
from bura.coach.critic import mover_chances
from bura.coach.luck import other_decks
from bura.kernel.bits import Ints
from bura.kernel.compiler import compiled
from bura.kernel.game import NOBODY
from bura.kernel.tables import DRAWN, Tables, play_moves, setup_at, standing_at, state_at
from bura.lab.bench import Figures
from bura.lab.coaching.games import dealt, mean_margin, new_keys, scores
from bura.lab.coaching.judging import judged
from bura.lab.players import seat
from bura.rules.house import STANDARD

_BOTS = ("champion", "steady", "novice")
_DEALS = 2000


class Reviewed(NamedTuple):
    """A match, a row for each game. The second half plays the first's decks from the other seat."""

    tables: Tables
    scores: Floats  # the first bot's
    luck: Floats  # the first bot's
    losses: Floats  # a column for each bot
    decisions: Ints  # the same


def ranking_suite() -> Figures:
    """Every two of the bots play a match. All figures are in points of win chance."""
    figures, losses, decisions = {}, dict.fromkeys(_BOTS, 0.0), dict.fromkeys(_BOTS, 0)
    for seed, names in enumerate(combinations(_BOTS, 2)):
        match, label = review_match(*names, _DEALS, seed), "_v_".join(names)
        for side, name in enumerate(names):
            losses[name] += match.losses[:, side].sum()
            decisions[name] += match.decisions[:, side].sum()
        adjusted = match.scores - match.luck
        for measure, games in (
            ("score", match.scores),
            ("luck", match.luck),
            ("no_luck", adjusted),
        ):
            pairs = games.reshape(2, -1).mean(axis=0)
            figures[f"{label}_{measure}"] = 100 * float(pairs.mean())
            figures[f"{label}_{measure}_margin"] = 100 * float(mean_margin(pairs))
    for name in _BOTS:
        figures[f"{name}_mean_loss"] = float(100 * losses[name] / decisions[name])
    return figures


def review_match(first: str, second: str, deals: int, seed: int) -> Reviewed:
    rng, players = np.random.default_rng(seed), (seat(bots.get(first)), seat(bots.get(second)))
    tables = dealt(np.tile(new_keys(rng, deals // 2), 2))
    first_seats = np.repeat([0, 1], deals // 2)
    luck = _first_seat_chances(tables) - 0.5
    losses, decisions = np.zeros((len(luck), 2)), np.zeros((len(luck), 2), np.int64)
    while tables.is_playing.any():
        # As in the arena, a deck's two deals share their seeds.
        seeds, movers = np.tile(new_keys(rng, deals // 2), 2), tables.turns ^ first_seats
        for side, player in enumerate(players):
            rows = np.flatnonzero(tables.is_playing & (movers == side))
            moves = player.moves(tables, rows, seeds[rows])
            opinion = judged(tables, rows, STANDARD)
            losses[rows, side] += opinion.chances.max(axis=1) - opinion.chances_after(moves)
            decisions[rows, side] += opinion.is_free
            luck[rows] += _play_for_luck(tables, rows, moves)
    luck[first_seats == 1] *= -1
    return Reviewed(tables, scores(tables, first_seats), luck, losses, decisions)


def _play_for_luck(tables: Tables, rows: Ints, moves: Ints) -> Floats:
    """Make the moves, and give seat 0's luck in the draws that follow, as `measure_luck` does."""
    before, luck = tables.take(rows), np.zeros(len(rows))
    play_moves(tables, rows, moves)
    drew = np.flatnonzero(tables.states[rows, DRAWN] > before.states[:, DRAWN])
    if len(drew):
        decks = [other_decks(tables.game(), before.decks[i], before.states[i, DRAWN]) for i in drew]
        sources = np.repeat(drew, [len(each) for each in decks])
        others = before.take(sources)._replace(decks=np.concatenate(decks))
        play_moves(others, np.arange(len(sources)), moves[sources])
        means = np.bincount(sources, _first_seat_chances(others))[drew] / np.bincount(sources)[drew]
        luck[drew] = _first_seat_chances(tables.take(rows[drew])) - means
    return luck


def _first_seat_chances(tables: Tables) -> Floats:
    features = np.zeros((len(tables.states), CRITIC_FEATURES), np.uint8)
    _describe_tables(tables, features)
    movers = mover_chances(features)
    return np.where(tables.is_playing, np.abs(tables.turns - movers), scores(tables, 0))


@compiled
def _describe_tables(tables: Tables, features: Any) -> None:
    for row, out in enumerate(features):
        describe(
            out, state_at(tables, row), standing_at(tables, row), setup_at(tables, row), NOBODY
        )
