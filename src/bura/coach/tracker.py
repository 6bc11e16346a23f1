"""Where each card is, as far as one seat has seen."""

from enum import StrEnum
from typing import NamedTuple

from bura.bots.v1.terms import TARGET, they_hide_trump_card
from bura.coach.scope import cards_of
from bura.kernel.bits import PACK_SIZE, count, to_bits, to_cards
from bura.kernel.sight import (
    Sight,
    Tally,
    known_points,
    part_of,
    tally,
    to_sight,
)
from bura.rules import Card, View


class Place(StrEnum):
    HAND = "hand"
    TABLE = "table"
    MY_PILE = "my_pile"
    THEIR_PILE = "their_pile"
    THEIR_HAND = "their_hand"
    TRUMP_CARD = "trump_card"  # still under the stock
    UNSEEN = "unseen"


class Pile(NamedTuple):
    """What a seat can tell of its own pile."""

    points: int  # of the cards that it has seen
    face_down: int  # how many it has not
    least: int
    most: int

    @property
    def settled_claim(self) -> float | None:
        """1 if a claim must be true, 0 if it must be false, and otherwise None."""
        return 1.0 if self.least >= TARGET else 0.0 if self.most < TARGET else None


def track(view: View) -> dict[Card, Place]:
    """Every card of the pack, in the pack's order."""
    sight = to_sight(cards_of(view))
    known = tally(sight)
    places = {
        Place.HAND: sight.hand,
        Place.TABLE: sight.table,
        Place.MY_PILE: known.mine.face_up | known.mine.known_down,
        Place.THEIR_PILE: known.theirs.face_up | known.theirs.known_down,
        Place.THEIR_HAND: their_known_cards(sight, known),
        Place.TRUMP_CARD: sight.trump_card if sight.stock else 0,
    }
    return {
        card: next(
            (place for place, bits in places.items() if bits & to_bits([card])), Place.UNSEEN
        )
        for card in view.rules.pack
    }


def my_pile(sight: Sight) -> Pile:
    known = tally(sight)
    worths = sorted(card.points for card in to_cards(unplaced(sight, known)))
    sure, size = known_points(known.mine), known.mine.unknown
    return Pile(sure, size, sure + sum(worths[:size]), sure + sum(worths[::-1][:size]))


def unplaced(sight: Sight, known: Tally) -> int:
    """The cards that could lie in more than one place."""
    trump_card = sight.trump_card if they_hide_trump_card(sight) else 0
    return (known.unseen | trump_card) & ~their_known_cards(sight, known)


def their_known_cards(sight: Sight, known: Tally) -> int:
    """A lead of theirs that Molodka sent back, and the trump card while they must still hold it."""
    held = sight.trick.returned & ~sight.hand
    if not they_hide_trump_card(sight):
        return held
    stock = PACK_SIZE - 6
    for trick in sight.tricks:
        if stock <= 0 and part_of(trick, 1)[1]:
            return held  # they may have discarded it
        stock -= 2 * count(trick.lead)
    return held | sight.trump_card
