"""A deck laid out so that drawing any number of cards is one exclusive or.

Cards stand in the order in which they are drawn, so the trump card is last. Entry `TOP + i` is the
set of card `i` and of all that the same seat would draw before it, because seats draw in turn.
"""

from collections.abc import Sequence

import numpy as np

from bura.kernel.bits import PACK_SIZE, Ints, lowest, lowest_index, to_bits
from bura.kernel.chance import random_bits
from bura.kernel.compilable import inlined
from bura.kernel.game import MOST_SEATS, Game
from bura.rules.cards import PACK, Card, Cards

TOP = MOST_SEATS  # the entries before it are empty
DECK_LENGTH = TOP + PACK_SIZE

_FRACTION_BITS = 57
_CARDS_PER_WORD = 6


def to_deck(game: Game, cards: Sequence[Card]) -> Ints:
    """Lay out a deck that is given as the rules give it."""
    turned, deck = dealt(game), np.zeros(DECK_LENGTH, np.int64)
    in_order = (*cards[:turned], *cards[turned + 1 :], cards[turned])
    deck[TOP : TOP + len(cards)] = [to_bits([card]) for card in in_order]
    accumulate(game, deck)
    return deck


def from_deck(game: Game, deck: Ints) -> Cards:
    cards = [PACK[lowest_index(card)] for card in single_cards(game, deck).tolist()]
    return (*cards[: dealt(game)], cards[-1], *cards[dealt(game) : -1])


def single_cards(game: Game, deck: Ints) -> Ints:
    """In the order in which they are drawn."""
    end = TOP + game.pack_size
    return deck[TOP:end] ^ deck[TOP - game.seats : end - game.seats]


@inlined
def dealt(game: Game) -> int:
    return game.seats * game.hand_size


@inlined
def accumulate(game: Game, deck: Ints) -> None:
    """Turn single cards, from `TOP` on, into the layout."""
    for seat in range(game.seats):
        cards = 0
        for entry in range(TOP + seat, TOP + game.pack_size, game.seats):
            cards |= deck[entry]
            deck[entry] = cards


@inlined
def shuffle(game: Game, deck: Ints, key: int) -> None:
    """Fisher-Yates, inside out. A random word places six cards, with a bias under 2**-26."""
    rest = game.pack
    for word in range(PACK_SIZE // _CARDS_PER_WORD):
        fraction = random_bits(key, word)
        for step in range(_CARDS_PER_WORD):
            placed = word * _CARDS_PER_WORD + step
            if placed < game.pack_size:
                fraction = (fraction & (1 << _FRACTION_BITS) - 1) * (placed + 1)
                place = TOP + (fraction >> _FRACTION_BITS & 63)
                deck[TOP + placed] = deck[place]
                deck[place] = lowest(rest)
                rest &= rest - 1
    accumulate(game, deck)


@inlined
def draw(game: Game, deck: Ints, position: int, cards: int) -> int:
    """That many cards for one seat, from the position on."""
    before = TOP + position - game.seats
    # The masks change nothing, but spare the compiled code its tests for a negative index.
    return int(deck[before + game.seats * cards & 63] ^ deck[before & 63])


@inlined
def trump_card(game: Game, deck: Ints) -> int:
    return draw(game, deck, game.pack_size - 1, 1)


@inlined
def stock_of(game: Game, deck: Ints, drawn: int) -> int:
    """The cards that are left, without their order."""
    cards = 0
    for seat in range(game.seats):
        cards |= draw(game, deck, drawn + seat, (game.pack_size - drawn) // game.seats)
    return cards
