"""What happens at a table between the agent's actions: scoring, paying and dealing again."""

from typing import Any, NamedTuple

import numpy as np

from bura.kernel.bits import Ints
from bura.kernel.chance import random_bits, to_key
from bura.kernel.compilable import inlined
from bura.kernel.compiler import compiled
from bura.kernel.deck import shuffle
from bura.kernel.game import NOBODY
from bura.kernel.standing import WHOLE_GAME, share_of
from bura.kernel.state import PLAYING
from bura.kernel.tables import (
    ENDING,
    Tables,
    deal_cards,
    game_at,
    score_deals,
    standing_at,
    start_matches,
)


class Seating(NamedTuple):
    """A table has keys of its own, so its games depend on neither the size nor other tables."""

    my_sides: Ints  # `NOBODY` where there is no opponent
    deck_keys: Ints
    choice_keys: Ints

    @staticmethod
    def seeded(size: int, seed: int) -> "Seating":
        keys = (random_bits(to_key(seed, use), np.arange(size)) for use in ("decks", "choices"))
        return Seating(np.full(size, NOBODY), *keys)


class Outcomes(NamedTuple):
    """Of one step, at each table."""

    dones: Any
    rewards: Any  # by seat

    @staticmethod
    def empty(size: int, seats: int) -> "Outcomes":
        return Outcomes(np.zeros(size, np.bool_), np.zeros((size, seats), np.float32))


@compiled
def shuffle_and_deal(tables: Tables, rows: Ints, seating: Seating) -> None:
    for row in rows:
        shuffle(game_at(tables, row), tables.decks[row], _next_key(seating.deck_keys, row))
    deal_cards(tables, rows)


@compiled
def deal_on(
    tables: Tables, rows: Ints, seating: Seating, outcomes: Outcomes, keys: Ints, is_over: Any
) -> int:
    """Deal at those tables until somebody is to act. `is_over` is room for one flag.

    Gives how many await the opponent. They are now the first of `rows`, each with its key.
    """
    waiting = 0
    for i, row in enumerate(rows):
        while tables.states[row, ENDING] != PLAYING:
            score_deals(tables, rows[i : i + 1], is_over)
            if is_over[0]:
                # A second match to end in one step never reached the agent, and does not count.
                if not outcomes.dones[row]:
                    _end_episode(tables, row, seating, outcomes)
                start_matches(tables, rows[i : i + 1])
            shuffle_and_deal(tables, rows[i : i + 1], seating)
        mine = seating.my_sides[row]
        if mine != NOBODY and mine != tables.turns[row] % game_at(tables, row).sides:
            rows[waiting], keys[waiting] = row, _next_key(seating.choice_keys, row)
            waiting += 1
    return waiting


@inlined
def _end_episode(tables: Tables, row: int, seating: Seating, outcomes: Outcomes) -> None:
    """It pays as `outcome.rewards` does."""
    game, score = game_at(tables, row), standing_at(tables, row).score
    outcomes.dones[row] = True
    for seat in range(game.seats):
        share = share_of(game, score, seat % game.sides)
        outcomes.rewards[row, seat] = share * game.sides / WHOLE_GAME - 1
    if seating.my_sides[row] != NOBODY:
        seating.my_sides[row] = (seating.my_sides[row] + 1) % game.sides


@inlined
def _next_key(keys: Ints, row: int) -> int:
    keys[row] += 1
    return int(random_bits(keys[row], row))
