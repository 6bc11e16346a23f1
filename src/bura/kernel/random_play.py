"""Whole deals of `novice` against `novice`, as fast as the kernel goes."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache

import numpy as np

from bura.kernel.bits import Ints
from bura.kernel.chance import random_bits, to_key
from bura.kernel.compiler import compiled
from bura.kernel.deck import DECK_LENGTH, shuffle
from bura.kernel.game import MOST_SIDES, Game, to_game
from bura.kernel.state import PLAYING, after, start, to_setup, winner
from bura.kernel.yardsticks import novice_move
from bura.rules import Rules
from bura.rules.house import STANDARD

# Ctrl-C is noticed between batches, and the threads share them out as they come free.
_DEALS_PER_BATCH = 1 << 16
_FIRST_MOVE_COUNTER = 8  # the shuffle uses the counters below this

_Totals = tuple[int, int, int, int]  # the decisions, and each side's wins


@dataclass(frozen=True, slots=True)
class Playouts:
    """The totals of many deals. `wins` is indexed by side, and the other deals were drawn."""

    deals: int
    decisions: int
    wins: tuple[int, ...]


def playouts(
    deals: int, seed: int = 1, *, rules: Rules | None = None, threads: int = 1
) -> Playouts:
    """Shuffle and play that many deals. The totals do not depend on the number of threads.

    Under a match's rules each deal is played alone, since `novice` minds neither score nor raise.
    """
    if deals < 0:
        raise ValueError(f"the number of deals is 0 or more, not {deals}")
    if threads < 1:
        raise ValueError(f"the number of threads is 1 or more, not {threads}")
    game, key = to_game((rules or STANDARD).single_deal), to_key(seed)
    play, workers = _specialised(game), min(threads, os.cpu_count() or 1)
    totals = np.zeros(1 + MOST_SIDES, np.int64)

    def play_batch(first: int) -> _Totals:
        last = min(first + _DEALS_PER_BATCH, deals)
        return play(np.zeros(DECK_LENGTH, np.int64), key, first, last)

    batches = range(0, deals, _DEALS_PER_BATCH)
    with ThreadPoolExecutor(workers) as pool:
        # `map` queues all that it is given, so it is given a bounded part at a time.
        for part in range(0, len(batches), 64 * workers):
            totals += np.sum(list(pool.map(play_batch, batches[part : part + 64 * workers])), 0)
    decisions, *wins = totals.tolist()
    return Playouts(deals, decisions, tuple(wins[: game.sides]))


@cache
def _specialised(game: Game) -> Callable[[Ints, int, int, int], _Totals]:
    """The rules are constants here, so that each game compiles to code of its own."""

    def play(deck: Ints, key: int, first: int, last: int) -> _Totals:
        decisions = first_wins = second_wins = third_wins = 0
        for number in range(first, last):
            deal_key = random_bits(key, number)
            shuffle(game, deck, deal_key)
            setup = to_setup(game, deck)
            state = start(setup, 0, None)
            counter = _FIRST_MOVE_COUNTER
            while state.ending == PLAYING:
                move = novice_move(state, setup, random_bits(deal_key, counter))
                state = after(state, move, setup, None)
                counter += 1
            decisions += counter - _FIRST_MOVE_COUNTER
            side = winner(game, state)
            first_wins += side == 0
            second_wins += side == 1
            third_wins += side == 2
        return decisions, first_wins, second_wins, third_wins

    return compiled(play)
