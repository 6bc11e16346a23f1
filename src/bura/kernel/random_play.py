"""Whole deals of `novice` against `novice`, as fast as the kernel goes."""

import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from bura.kernel.bits import Ints
from bura.kernel.chance import random_bits, to_key
from bura.kernel.compiler import compiled
from bura.kernel.deck import DECK_LENGTH, shuffle
from bura.kernel.scope import KERNEL, require_single_deal
from bura.kernel.state import PLAYING, after, half_points, start, to_setup
from bura.kernel.yardsticks import novice_move
from bura.rules import Rules
from bura.rules.house import STANDARD

# Ctrl-C is noticed between batches, and the threads share them out as they come free.
_DEALS_PER_BATCH = 1 << 16
_FIRST_MOVE_COUNTER = 8  # the shuffle uses the counters below this


@dataclass(frozen=True, slots=True)
class Playouts:
    """The totals of many deals. `wins` is indexed by seat, and the other deals were drawn."""

    deals: int
    decisions: int
    wins: tuple[int, int]


def playouts(
    deals: int, seed: int = 1, *, rules: Rules | None = None, threads: int = 1
) -> Playouts:
    """Shuffle and play that many deals. The totals do not depend on the number of threads."""
    if deals < 0:
        raise ValueError(f"the number of deals is 0 or more, not {deals}")
    if threads < 1:
        raise ValueError(f"the number of threads is 1 or more, not {threads}")
    rules = require_single_deal(KERNEL, rules or STANDARD)
    key, bura_ends_deal = to_key(seed), int(rules.bura_wins == "deal")
    workers = min(threads, os.cpu_count() or 1)
    totals = np.zeros(3, np.int64)

    def play_batch(first: int) -> tuple[int, int, int]:
        last = min(first + _DEALS_PER_BATCH, deals)
        return _play(np.zeros(DECK_LENGTH, np.int64), key, first, last, bura_ends_deal)

    batches = range(0, deals, _DEALS_PER_BATCH)
    with ThreadPoolExecutor(workers) as pool:
        # `map` queues all that it is given, so it is given a bounded part at a time.
        for part in range(0, len(batches), 64 * workers):
            totals += np.sum(list(pool.map(play_batch, batches[part : part + 64 * workers])), 0)
    decisions, first_wins, second_wins = totals.tolist()
    return Playouts(deals, decisions, (first_wins, second_wins))


@compiled
def _play(deck: Ints, key: int, first: int, last: int, bura_ends_deal: int) -> tuple[int, int, int]:
    decisions = first_wins = second_wins = 0
    for number in range(first, last):
        deal_key = random_bits(key, number)
        shuffle(deck, deal_key)
        setup = to_setup(deck, bura_ends_deal)
        state = start(setup, None)
        counter = _FIRST_MOVE_COUNTER
        while state.ending == PLAYING:
            move = novice_move(state, setup.trumps, random_bits(deal_key, counter))
            state = after(state, move, setup, None)
            counter += 1
        decisions += counter - _FIRST_MOVE_COUNTER
        first_wins += half_points(state, 0) == 2
        second_wins += half_points(state, 1) == 2
    return decisions, first_wins, second_wins
