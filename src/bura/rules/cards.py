"""Cards, their points and their notation."""

from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

from bura.rules.card_names import read_names
from bura.rules.errors import Flaw, NotationError


class Suit(IntEnum):
    """The suits, in the pack's order."""

    CLUBS = 0
    DIAMONDS = 1
    HEARTS = 2
    SPADES = 3

    def __str__(self) -> str:
        return "cdhs"[self]


class Rank(IntEnum):
    """The ranks, from low to high. The ten ranks above the king."""

    SIX = 0
    SEVEN = 1
    EIGHT = 2
    NINE = 3
    JACK = 4
    QUEEN = 5
    KING = 6
    TEN = 7
    ACE = 8

    def __str__(self) -> str:
        return "6789JQKTA"[self]


_POINTS = {Rank.JACK: 2, Rank.QUEEN: 3, Rank.KING: 4, Rank.TEN: 10, Rank.ACE: 11}


class Card(NamedTuple):
    """A card. Cards sort in the pack's order, and `str(card)` is `As`."""

    suit: Suit
    rank: Rank

    @staticmethod
    def parse(text: str) -> "Card":
        """Read one card as people type it: `As`, `10h`, `A♠`, `дама пик`, `آس دل`."""
        cards = parse_cards(text)
        if len(cards) != 1:
            raise NotationError.of(Flaw.NOT_ONE_CARD, typed=text)
        return cards[0]

    @property
    def points(self) -> int:
        return _POINTS.get(self.rank, 0)

    def beats(self, other: "Card", trump: Suit) -> bool:
        """A higher card of the same suit beats, and so does a trump on a plain card."""
        if self.suit == other.suit:
            return self.rank > other.rank
        return self.suit == trump

    def __str__(self) -> str:
        return _NAMES[self]

    def __repr__(self) -> str:
        return f"Card.parse('{self}')"


Cards = tuple[Card, ...]

PACK: Cards = tuple(Card(suit, rank) for suit in Suit for rank in Rank)

_NAMES = {card: f"{card.rank!s}{card.suit!s}" for card in PACK}
_CARD_POINTS = {card: card.points for card in PACK}
_BY_NAME = {name: card for card, name in _NAMES.items()}


def parse_cards(text: str) -> Cards:
    """Read any number of cards, in the order given."""
    names = text.split()
    if not all(name in _BY_NAME for name in names):
        names = read_names(text)
    return tuple(_BY_NAME[name] for name in names)


def format_cards(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


def total_points(cards: Iterable[Card]) -> int:
    return sum(map(_CARD_POINTS.__getitem__, cards))
