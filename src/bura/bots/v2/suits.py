"""Renaming the suits, so that positions which differ only in their names look alike.

Trumps become clubs. The table's suit comes next, and the rest go by what two sets hold of them.
"""

from typing import Any

from bura.kernel.bits import CLUBS, PACK_SIZE, RANKS, SIXES, count, lowest, lowest_index, rank_of
from bura.kernel.compilable import inlined
from bura.kernel.encoding import ONE

TRUMPS = CLUBS

Order = tuple[int, int, int, int]  # where each suit starts


@inlined
def suit_order(trumps: int, table: int, first: int, second: int) -> Order:
    trump = lowest_index(trumps)
    one = _key((trump + RANKS) % PACK_SIZE, table, first, second)
    two = _key((trump + 2 * RANKS) % PACK_SIZE, table, first, second)
    three = _key((trump + 3 * RANKS) % PACK_SIZE, table, first, second)
    top, bottom = max(one, two, three), min(one, two, three)
    return trump, top & 63, (one + two + three - top - bottom) & 63, bottom & 63


@inlined
def _key(start: int, table: int, first: int, second: int) -> int:
    held = first >> start & CLUBS
    key = (table >> start & CLUBS) << 3 | count(held)
    return ((key << RANKS | held) << RANKS | second >> start & CLUBS) << 6 | start


@inlined
def renamed(cards: int, order: Order) -> int:
    low = cards >> order[0] & CLUBS | (cards >> order[1] & CLUBS) << RANKS
    return low | (cards >> order[2] & CLUBS | (cards >> order[3] & CLUBS) << RANKS) << 2 * RANKS


@inlined
def slot_of(card: int, hand: int) -> int:
    """A renamed card's place in its hand, from weak to strong."""
    if card & TRUMPS:
        return count(hand & (~TRUMPS | card - 1))
    rank = 1 << rank_of(card)
    return count(hand & ~TRUMPS & (SIXES * (rank - 1) | SIXES * rank & card - 1))


@inlined
def slots_by_strength(cards: int, hand: int) -> int:
    slots = 0
    while cards:
        slots |= 1 << slot_of(lowest(cards), hand)
        cards &= cards - 1
    return slots


@inlined
def plane(out: Any, at: int, cards: int) -> int:
    """A flag for each card of the pack."""
    while cards:
        out[at + lowest_index(cards)] = ONE
        cards &= cards - 1
    return at + PACK_SIZE
