"""A trick: a lead, and then an answer from each other seat in order."""

from collections.abc import Sequence
from itertools import permutations, repeat
from typing import NamedTuple, TypeVar

from bura.rules.cards import Card, Cards, Suit
from bura.rules.events import DISCARDS, Event, EventKind


class Laid(NamedTuple):
    """One seat's cards in a trick. A view has an `Event` in its place, which may hide them."""

    kind: EventKind
    seat: int
    cards: Cards


Trick = tuple[Laid, ...]

_Part = TypeVar("_Part", Laid, Event)


def holding(trick: Sequence[_Part]) -> _Part:
    """What holds the trick so far: the lead, or the last beat."""
    for part in reversed(trick):
        if part.kind not in DISCARDS:
            return part
    raise ValueError("nothing has been led")


def beats_all(answer: Cards, lead: Cards, trump: Suit) -> bool:
    """Whether some pairing gives each led card a better card of its own."""
    if len(lead) == 1:
        return answer[0].beats(lead[0], trump)
    return any(
        all(map(Card.beats, pairing, lead, repeat(trump))) for pairing in permutations(answer)
    )
