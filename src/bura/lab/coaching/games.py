"""Many whole games at once, one decision at a time."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from bura.bots.network import Floats
from bura.bots.v2.equity import blank_table, final_chance
from bura.coach.scope import match_model
from bura.kernel.bits import Ints, points
from bura.kernel.compiler import compiled
from bura.kernel.following import match_at
from bura.kernel.game import to_game
from bura.kernel.standing import WHOLE_GAME
from bura.kernel.tables import (
    FACE_DOWN,
    PILES,
    Tables,
    deal_cards,
    game_at,
    play_moves,
    score_deals,
    shuffle_decks,
    standing_at,
    state_at,
    write_shares,
)
from bura.lab.players import Player
from bura.records import Record
from bura.rules import Rules
from bura.rules.house import STANDARD

# Every game and seat count that has a model, as a match.
FAMILY = tuple(
    map(
        Rules.parse,
        (
            *("standard to=7 raises=on", "georgian3", "georgian5", "georgian5 seats=4"),
            *("burkozel", "burkozel seats=3", "burkozel seats=4"),
        ),
    )
)


def label_of(rules: Rules) -> str:
    """For the name of a figure."""
    return str(rules).replace(" ", "_")


def dealt(deck_keys: Ints, rules: Rules = STANDARD) -> Tables:
    """A table for each key, at its first deal. Equal keys give equal decks."""
    tables, rows = Tables.empty(len(deck_keys), to_game(rules)), np.arange(len(deck_keys))
    shuffle_decks(tables, rows, deck_keys)
    deal_cards(tables, rows)
    return tables


def joined(batches: list[Tables]) -> Tables:
    return Tables(*map(np.concatenate, zip(*batches, strict=True)))


def scores(tables: Tables, seats: Ints | int, rules: Rules = STANDARD) -> Floats:
    """The chance in the match that each finished deal leaves its given seat."""
    table = blank_table(tables.game()) if rules.to == 1 else match_model(rules).table
    chances = np.empty(len(tables.states))
    _write_final_chances(tables, table, np.zeros(len(chances), np.int64) + seats, chances)
    return chances


def self_play(tables: Tables, player: Player, seeds: Ints) -> Iterator[tuple[Ints, Ints]]:
    """Play every deal out. Yields the rows in play and their moves, before making them."""
    while len(rows := np.flatnonzero(tables.is_playing)):
        moves = player.moves(tables, rows, seeds[rows])
        yield rows, moves
        play_moves(tables, rows, moves)


def play_matches(
    tables: Tables, player: Player, rng: np.random.Generator
) -> Iterator[tuple[Ints, Ints]]:
    """As `self_play`, with deal after deal until every match is decided."""
    rows = np.arange(len(tables.states))
    while len(rows):
        yield from self_play(tables, player, new_keys(rng, len(tables.states)))
        is_over = np.empty(len(rows), np.bool_)
        score_deals(tables, rows, is_over)
        rows = rows[~is_over]
        shuffle_decks(tables, rows, new_keys(rng, len(rows)))
        deal_cards(tables, rows)


def match_shares(tables: Tables, rows: Ints, seats: Ints) -> Floats:
    """Each given seat's share of the win, after `play_matches`."""
    shares = np.empty_like(rows)
    write_shares(tables, rows, seats, shares)
    return shares / WHOLE_GAME


def face_up_points(tables: Tables, rows: Ints) -> Ints:
    """A column for the side that is to play cards, and one for the next."""
    states = tables.states[rows]
    piles = (states[:, PILES : PILES + 2] & ~states[:, [FACE_DOWN]]).ravel().tolist()
    return np.fromiter(map(points, piles), np.int64).reshape(-1, 2)


def record_at(tables: Tables, row: int, rules: Rules = STANDARD) -> Record:
    """A table's present deal so far, as if it were the first."""
    played = match_at(rules, tables, row).present
    return Record(played.deal.deck, played.actions, rules, leader=played.opening.leader)


def new_keys(rng: np.random.Generator, size: int) -> Ints:
    return rng.integers(1 << 63, size=size)


def mean_margin(samples: Floats) -> Any:
    """The 95% margin of the mean of independent rows."""
    return 1.96 * samples.std(axis=0, ddof=1) / np.sqrt(len(samples))


@compiled
def _write_final_chances(tables: Tables, table: Any, seats: Ints, chances: Any) -> None:
    for row, seat in enumerate(seats):
        game, standing = game_at(tables, row), standing_at(tables, row)
        chances[row] = final_chance(table, game, standing, state_at(tables, row), seat % game.sides)
