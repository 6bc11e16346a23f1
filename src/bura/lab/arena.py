"""Matches: each deck is played from both seats, which cancels much of the luck."""

from collections.abc import Callable
from dataclasses import dataclass
from math import sqrt
from time import monotonic

import numpy as np

from bura.bots import Bot
from bura.kernel.bits import Ints
from bura.kernel.chance import random_bits, to_key
from bura.kernel.tables import (
    MOST_MOVES,
    Tables,
    deal_cards,
    play_moves,
    shuffle_decks,
    write_half_points,
)
from bura.lab.players import FORFEIT, Player, seat
from bura.rules.house import STANDARD, Rules

# Batches grow while they are quick, so that slow bots still move the progress bar.
_FEWEST_DECKS, _MOST_DECKS, _QUICK_SECONDS = 4, 1024, 0.5
_FEW_PAIRS = 30
_PAIR_SCORES = np.linspace(0, 1, 5)


@dataclass(frozen=True, slots=True)
class Match:
    """The score is the first bot's, from 0 to 1, with a draw as a half."""

    bots: tuple[str, str]
    deals: int
    score: float
    interval: tuple[float, float]  # 95%
    forfeits: tuple[int, int]
    first_faults: tuple[str | None, str | None]


def play_match(
    first: Bot,
    second: Bot,
    deals: int,
    seed: int,
    rules: Rules = STANDARD,
    on_progress: Callable[[int], None] = lambda deals: None,
) -> Match:
    """Play that many deals, rounded up to whole pairs. The seed fixes every deck and choice."""
    players = seat(first), seat(second)
    pairs, played, batch = -(-deals // 2), 0, _FEWEST_DECKS
    pair_counts, forfeits = np.zeros(len(_PAIR_SCORES), np.int64), np.zeros(2, np.int64)
    while played < pairs:
        began = monotonic()
        numbers = np.arange(played, min(played + batch, pairs))
        half_points = _play_decks(players, numbers, seed, rules, forfeits)
        pair_counts += np.bincount(half_points, minlength=len(_PAIR_SCORES))
        played += len(numbers)
        on_progress(2 * len(numbers))
        if monotonic() - began < _QUICK_SECONDS:
            batch = min(2 * batch, _MOST_DECKS)
    score, interval = summarise(pair_counts)
    return Match(
        bots=(first.name, second.name),
        deals=2 * pairs,
        score=score,
        interval=interval,
        forfeits=(int(forfeits[0]), int(forfeits[1])),
        first_faults=(players[0].first_fault, players[1].first_fault),
    )


def summarise(pair_counts: Ints) -> tuple[float, tuple[float, float]]:
    """The mean and its 95% interval, from how many pairs scored 0, 1/4, 1/2, 3/4 and 1."""
    pairs = int(pair_counts.sum())
    mean = float(pair_counts @ _PAIR_SCORES) / pairs
    # Pairs may all agree by chance. A lost and a won pair more keep the interval honest.
    is_doubtful = pairs < _FEW_PAIRS or np.count_nonzero(pair_counts) == 1
    counts = pair_counts + np.array([1, 0, 0, 0, 1]) * is_doubtful
    variance = float(counts @ (_PAIR_SCORES - mean) ** 2) / (int(counts.sum()) - 1)
    margin = 1.96 * sqrt(variance / pairs)
    return mean, (max(mean - margin, 0.0), min(mean + margin, 1.0))


def _play_decks(
    players: tuple[Player, Player], numbers: Ints, seed: int, rules: Rules, forfeits: Ints
) -> Ints:
    """The first player's half points for each deck, both seats added. Adds to `forfeits`."""
    first_seats, numbers = np.repeat([0, 1], len(numbers)), np.tile(numbers, 2)
    tables, rows = Tables.empty(len(numbers), rules.bura_wins == "deal"), np.arange(len(numbers))
    shuffle_decks(tables, rows, random_bits(to_key(seed, "decks"), numbers))
    deal_cards(tables, rows)
    forfeited_by = np.full(len(rows), -1)
    while (is_live := tables.is_playing & (forfeited_by < 0)).any():
        movers = tables.turns ^ first_seats
        # A deck's two deals share their seeds, so like bots make like choices and luck cancels.
        seeds = random_bits(to_key(seed, "choices"), numbers * MOST_MOVES + tables.move_counts)
        for index, player in enumerate(players):
            waiting = rows[is_live & (movers == index)]
            moves = player.moves(tables, waiting, seeds[waiting])
            play_moves(tables, waiting[moves != FORFEIT], moves[moves != FORFEIT])
            forfeited_by[waiting[moves == FORFEIT]] = index
    half_points = np.empty_like(rows)
    write_half_points(tables, first_seats, half_points)
    forfeits += np.bincount(forfeited_by[forfeited_by >= 0], minlength=2)
    half_points = np.where(forfeited_by < 0, half_points, 2 * forfeited_by)
    by_deck: Ints = half_points.reshape(2, -1).sum(axis=0)
    return by_deck
