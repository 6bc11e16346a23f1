"""The history of a deal, one thing at a time."""

from enum import StrEnum
from typing import NamedTuple

from bura.rules.cards import Card

UNSEEN = "??"


class EventKind(StrEnum):
    DEAL = "deal"  # the seat's first hand
    LEAD = "lead"
    BEAT = "beat"
    DISCARD = "discard"
    MOLODKA = "molodka"  # the cards on the table go back, and these are led instead
    CLAIM = "claim"
    PASS = "pass"
    TAKE = "take"  # the seat takes all that is on the table; it names no cards
    DRAW = "draw"  # one card
    BURA = "bura"  # laid out face up; twice running when both hold it
    GIVE_UP = "give_up"  # the hand that Bura takes face down
    MOSCOW = "moscow"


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


def witnessed(event: Event, seat: int | None, trump_card: Card) -> Event:
    """The event as that seat saw it, or with None as a spectator did."""
    if event.seat == seat or event.kind in _FACE_UP or not event.cards:
        return event
    if event.kind is EventKind.DRAW and event.cards == (trump_card,):
        return event
    return Event(event.kind, event.seat, (None,) * len(event.cards))
