"""The history of a deal, one thing at a time."""

from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from bura.rules.cards import Card, Cards

UNSEEN = "??"


class EventKind(StrEnum):
    DEAL = "deal"  # the seat's first hand
    LEAD = "lead"
    BEAT = "beat"
    DISCARD = "discard"
    MOLODKA = "molodka"  # the cards of the trick go back, and these are led instead
    CLAIM = "claim"
    PASS = "pass"
    TAKE = "take"  # the seat takes all that is on the table; it names no cards
    DRAW = "draw"  # one card
    BURA = "bura"  # laid out face up; twice running when both hold it
    GIVE_UP = "give_up"  # the hand that Bura takes, as a discard
    MOSCOW = "moscow"
    RAISE = "raise"
    ACCEPT = "accept"
    FOLD = "fold"


CALL_EVENTS = frozenset((EventKind.RAISE, EventKind.ACCEPT, EventKind.FOLD))
DISCARDS = frozenset((EventKind.DISCARD, EventKind.GIVE_UP))

_FACE_UP = frozenset(
    (EventKind.LEAD, EventKind.BEAT, EventKind.MOLODKA, EventKind.BURA, EventKind.MOSCOW)
)


class Event(NamedTuple):
    """One thing that a seat did, or that happened to it. An unseen card is None."""

    kind: EventKind
    seat: int
    cards: tuple[Card | None, ...] = ()

    def __str__(self) -> str:
        names = (str(card) if card else UNSEEN for card in self.cards)
        return " ".join((f"{self.seat}:", self.kind, *names))


@lru_cache(maxsize=1 << 15)  # deals share most of their events
def tellings(kind: EventKind, seat: int, cards: Cards, is_shown: bool) -> tuple[Event, Event]:
    """The event as its own seat saw it, and as everybody else did. `is_shown` turns it up."""
    event = Event(kind, seat, cards)
    if kind in _FACE_UP or is_shown:
        return event, event
    return event, Event(kind, seat, (None,) * len(cards))
