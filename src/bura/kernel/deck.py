"""A deck laid out so that drawing any number of cards is one exclusive or.

Cards stand in the order in which they are drawn, so the trump card is last. Entry `i + 2` is the
set of card `i` and every second card before it, because the players draw in turn.
"""

from collections.abc import Sequence

import numpy as np

from bura.kernel.bits import HAND_SIZE, PACK_SIZE, Ints, lowest_index, to_bits
from bura.kernel.chance import random_bits
from bura.kernel.compilable import inlined
from bura.rules.cards import PACK, Card, Cards

DECK_LENGTH = PACK_SIZE + 2
DEALT = 2 * HAND_SIZE

_FRACTION_BITS = 57
_CARDS_PER_WORD = 6


def to_deck(cards: Sequence[Card]) -> Ints:
    """Lay out a deck that is given as the rules give it."""
    in_order = (*cards[:DEALT], *cards[DEALT + 1 :], cards[DEALT])
    deck = np.array([0, 0, *(to_bits([card]) for card in in_order)], np.int64)
    accumulate(deck)
    return deck


def from_deck(deck: Ints) -> Cards:
    cards = [PACK[lowest_index(card)] for card in (deck[2:] ^ deck[:-2]).tolist()]
    return (*cards[:DEALT], cards[-1], *cards[DEALT:-1])


@inlined
def accumulate(deck: Ints) -> None:
    """Turn single cards, from entry 2 on, into the layout."""
    even = odd = 0
    for entry in range(2, DECK_LENGTH, 2):
        even |= deck[entry]
        odd |= deck[entry + 1]
        deck[entry], deck[entry + 1] = even, odd


@inlined
def shuffle(deck: Ints, key: int) -> None:
    """Fisher-Yates, inside out. A random word places six cards, with a bias under 2**-26."""
    for word in range(PACK_SIZE // _CARDS_PER_WORD):
        fraction = random_bits(key, word)
        for step in range(_CARDS_PER_WORD):
            card = word * _CARDS_PER_WORD + step
            fraction = (fraction & (1 << _FRACTION_BITS) - 1) * (card + 1)
            place = 2 + (fraction >> _FRACTION_BITS & 63)
            deck[card + 2] = deck[place]
            deck[place] = 1 << card
    accumulate(deck)


@inlined
def draw(deck: Ints, position: int, cards: int) -> int:
    """That many cards, every second one from the position on."""
    return int(deck[position + 2 * cards & 63] ^ deck[position & 63])


@inlined
def trump_card(deck: Ints) -> int:
    return draw(deck, PACK_SIZE - 1, 1)
