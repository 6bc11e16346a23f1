"""Sets of cards as integers. A single card is a set of one.

bit   35 ...... 27   26 ...... 18   17 ....... 9   8 ........ 0
card  As ...... 6s   Ah ...... 6h   Ad ...... 6d   Ac ...... 6c
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from bura.kernel.compilable import compilable, inlined
from bura.rules.cards import PACK, Card, Cards, Rank

Ints = NDArray[np.int64]

PACK_SIZE = len(PACK)
RANKS = len(Rank)

ALL_CARDS = (1 << PACK_SIZE) - 1
CLUBS = (1 << RANKS) - 1
SIXES = ALL_CARDS // CLUBS
JACKS, QUEENS, KINGS, TENS, ACES = (SIXES << rank for rank in range(Rank.JACK, RANKS))

_NO_INDEX = 64
_SUITS = np.zeros(_NO_INDEX + 1, np.int64)
_SUITS[:PACK_SIZE] = [CLUBS << RANKS * card.suit for card in PACK]
_RANKS = np.arange(_NO_INDEX + 1) % RANKS


def to_bits(cards: Iterable[Card | None]) -> int:
    """The set of these cards, leaving out the unseen ones."""
    return sum(1 << RANKS * card.suit + card.rank for card in cards if card)


def to_cards(cards: int) -> Cards:
    found = []
    while cards:
        found.append(PACK[lowest_index(cards)])
        cards &= cards - 1
    return tuple(found)


def count(cards: int) -> int:
    return cards.bit_count()


def lowest_index(cards: int) -> int:
    return (cards & -cards).bit_length() - 1 if cards else _NO_INDEX


@inlined
def lowest(cards: int) -> int:
    return cards & -cards


@inlined
def nth(cards: int, index: int) -> int:
    """That card in the pack's order, counted from 0, or nothing if there are too few."""
    for _ in range(index):
        cards &= cards - 1
    return lowest(cards)


@inlined
def highest(cards: int) -> int:
    """The last card in the pack's order."""
    while cards & (cards - 1):
        cards &= cards - 1
    return cards


@inlined
def suit_of(cards: int) -> int:
    """The whole suit of the lowest card, or nothing for no cards."""
    return int(_SUITS[lowest_index(cards)])


@inlined
def rank_of(card: int) -> int:
    return int(_RANKS[lowest_index(card)])


@inlined
def points(cards: int) -> int:
    low = 2 * count(cards & JACKS) + 3 * count(cards & QUEENS) + 4 * count(cards & KINGS)
    return low + 10 * count(cards & TENS) + 11 * count(cards & ACES)


@inlined
def beaten_by(card: int, trumps: int) -> int:
    return suit_of(card) & (card - 1) | (~trumps if card & trumps else 0)


@inlined
def beaters_of(card: int, trumps: int) -> int:
    return suit_of(card) & -(card << 1) | (0 if card & trumps else trumps)


@inlined
def strongest(cards: int, trumps: int) -> int:
    """Of cards that are trumps or of one other suit, as those to beat always are."""
    return highest(cards & trumps if cards & trumps else cards)


@compilable
def can_beat(hand: int, table: int, trumps: int) -> bool:
    """A card that beats one of the table's beats all the weaker ones, so counting is enough."""
    needed = 0
    while table:
        card = strongest(table, trumps)
        table, needed = table ^ card, needed + 1
        if count(hand & beaters_of(card, trumps)) < needed:
            return False
    return True


@inlined
def is_one_suit(cards: int) -> bool:
    return cards & ~suit_of(cards) == 0
