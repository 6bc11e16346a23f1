"""Writing numbers for a network as bytes. Each writer returns the place after what it wrote."""

from typing import Any

from bura.kernel.bits import CLUBS, PACK_SIZE, RANKS, lowest_index, rank_of, split
from bura.kernel.compilable import compilable, inlined
from bura.kernel.sight import Sight, Tally

ONE = 32  # the byte that stands for 1.0


@inlined
def flag(out: Any, at: int, is_set: int) -> int:
    out[at] = ONE if is_set else 0
    return at + 1


@inlined
def share(out: Any, at: int, part: int, whole: int) -> int:
    out[at] = min(ONE * part // max(whole, 1), 255)
    return at + 1


@inlined
def one_of(out: Any, at: int, choice: int, choices: int) -> int:
    """A flag for each choice. A choice out of range sets none."""
    for i in range(choices):
        out[at + i] = ONE if i == choice else 0
    return at + choices


@inlined
def gauge(out: Any, at: int, amount: int, step: int, steps: int) -> int:
    """An amount poured into a row of cups that hold `step` each."""
    for i in range(steps):
        out[at + i] = ONE * min(max(amount - i * step, 0), step) // step
    return at + steps


@inlined
def card_face(out: Any, at: int, card: int, trumps: int) -> int:
    at = one_of(out, at, rank_of(card) if card else -1, RANKS)
    return flag(out, at, card & trumps)


@compilable
def by_strength(hand: int, trumps: int) -> tuple[int, int, int]:
    """A hand's cards from weak to strong, then zeros."""
    first, second, third = split(hand)
    if _strength(first, trumps) > _strength(second, trumps):
        first, second = second, first
    if _strength(second, trumps) > _strength(third, trumps):
        second, third = third, second
    if _strength(first, trumps) > _strength(second, trumps):
        first, second = second, first
    return first, second, third


@inlined
def _strength(card: int, trumps: int) -> int:
    return rank_of(card) + (RANKS if card & trumps else 0) if card else 2 * RANKS


@compilable
def suit_order(sight: Sight, known: Tally) -> tuple[int, int, int, int]:
    """Where each suit starts: trumps, then the table's suit, then by what I hold of each."""
    trump = lowest_index(sight.trump_card) // RANKS * RANKS
    first = _suit_key(sight, known, (trump + RANKS) % PACK_SIZE)
    second = _suit_key(sight, known, (trump + 2 * RANKS) % PACK_SIZE)
    third = _suit_key(sight, known, (trump + 3 * RANKS) % PACK_SIZE)
    top, bottom = max(first, second, third), min(first, second, third)
    return trump, top & 63, (first + second + third - top - bottom) & 63, bottom & 63


@compilable
def _suit_key(sight: Sight, known: Tally, start: int) -> int:
    key = (sight.table >> start & CLUBS) << RANKS | sight.hand >> start & CLUBS
    return (key << RANKS | known.unseen >> start & CLUBS) << 6 | start
