"""A deal of `standard` in the first networks' terms: me, them, and three cards."""

from typing import Any

from bura.kernel.bits import CLUBS, PACK_SIZE, RANKS, lowest, lowest_index, rank_of
from bura.kernel.compilable import compilable, inlined
from bura.kernel.moves import CLAIM, PASS, packed
from bura.kernel.sight import Sight, Tally, trump_card_hider

HAND_SIZE, TARGET = 3, 31
THEY = 1

# A network's outputs are packed moves whose slots count from weak to strong.
CHOICES = 3 << HAND_SIZE
PASS_CHOICE, CLAIM_CHOICE = packed(PASS, HAND_SIZE), packed(CLAIM, HAND_SIZE)


@inlined
def i_led(trick: Any) -> bool:
    return bool(trick.leader == 0)


@inlined
def i_took(trick: Any) -> bool:
    return bool(trick.taker == 0)


@inlined
def is_face_up(trick: Any) -> bool:
    return bool(trick.contenders == 0b11)


@inlined
def answer_to(trick: Any) -> int:
    """Nothing, if they laid it face down."""
    if i_led(trick):
        return int(trick.parts[THEY]) if is_face_up(trick) else 0
    return int(trick.parts[0])


@inlined
def they_hide_trump_card(sight: Sight) -> bool:
    return trump_card_hider(sight) == THEY


@inlined
def split(cards: int) -> tuple[int, int, int]:
    """Up to three cards one by one, in the pack's order, then zeros."""
    rest = cards & (cards - 1)
    return lowest(cards), lowest(rest), rest & (rest - 1)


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
