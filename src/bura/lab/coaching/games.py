"""Many whole games at once, one decision at a time."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from bura.bots.batched import observe_tables
from bura.bots.v1.network import Floats
from bura.coach.estimates import chances_of
from bura.kernel.bits import Ints, to_bits
from bura.kernel.deck import from_deck
from bura.kernel.moves import to_action
from bura.kernel.tables import Tables, deal_cards, play_moves, shuffle_decks, write_half_points
from bura.lab.players import Player
from bura.records import Record
from bura.rules import Deal


def dealt(deck_keys: Ints) -> Tables:
    """A table for each key, under the standard rules. Equal keys give equal decks."""
    tables, rows = Tables.empty(len(deck_keys)), np.arange(len(deck_keys))
    shuffle_decks(tables, rows, deck_keys)
    deal_cards(tables, rows)
    return tables


def take(tables: Tables, rows: Ints) -> Tables:
    """A copy of those rows."""
    return Tables(*(column[rows] for column in tables))


def scores(tables: Tables, seats: Ints | int) -> Floats:
    """What each finished deal is worth to its given seat."""
    half_points = np.empty(len(tables.states), np.int64)
    write_half_points(tables, np.zeros_like(half_points) + seats, half_points)
    return half_points / 2


def self_play(tables: Tables, player: Player, seeds: Ints) -> Iterator[tuple[Ints, Ints]]:
    """Play every table out. Yields the rows in play and their moves, before making them."""
    while len(rows := np.flatnonzero(tables.is_playing)):
        moves = player.moves(tables, rows, seeds[rows])
        yield rows, moves
        play_moves(tables, rows, moves)


def record_at(tables: Tables, row: int) -> Record:
    """A table's deal so far."""
    deal = Deal.from_deck(from_deck(tables.decks[row]))
    for move in tables.moves[row, : tables.move_counts[row]].tolist():
        deal = deal.play(to_action(move, to_bits(deal.view(deal.turn or 0).hand)))
    return Record(deal.deck, deal.actions)


def new_keys(rng: np.random.Generator, size: int) -> Ints:
    return rng.integers(1 << 63, size=size)


def mean_margin(samples: Floats) -> Any:
    """The 95% margin of the mean of independent rows."""
    return 1.96 * samples.std(axis=0, ddof=1) / np.sqrt(len(samples))


def judged(tables: Tables, rows: Ints, moves: Ints) -> tuple[Floats, Floats, Any]:
    """The coach's win chance for each move and for the best one, and whether there was a choice."""
    seen = observe_tables(tables, rows)
    chances = chances_of(seen)
    is_free = (chances >= 0).sum(axis=1) > 1
    return chances[seen.moves == moves[:, None]], chances.max(axis=1), is_free
