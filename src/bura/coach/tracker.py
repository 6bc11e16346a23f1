"""Where each card is, as far as one seat has seen."""

from enum import StrEnum
from typing import NamedTuple

from bura.coach.scope import known_sight
from bura.kernel.bits import count, to_bits, to_cards
from bura.kernel.deck import dealt
from bura.kernel.game import NOBODY
from bura.kernel.sight import (
    Sight,
    Tally,
    known_points,
    part_of,
    side_of,
    tally,
    trump_card_hider,
)
from bura.rules import Card, View


class Place(StrEnum):
    HAND = "hand"
    TABLE = "table"
    MY_PILE = "my_pile"
    THEIR_PILE = "their_pile"  # any other side's
    THEIR_HAND = "their_hand"  # any opponent's
    PARTNER_HAND = "partner_hand"
    TRUMP_CARD = "trump_card"  # still under the stock
    UNSEEN = "unseen"


class Pile(NamedTuple):
    """What a seat can tell of its own pile."""

    points: int  # of the cards that it has seen
    face_down: int  # how many it has not
    least: int
    most: int
    target: int

    @property
    def settled_claim(self) -> float | None:
        """1 if a claim must be true, 0 if it must be false, and otherwise None."""
        return 1.0 if self.least >= self.target else 0.0 if self.most < self.target else None


def track(view: View) -> dict[Card, Place]:
    """Every card of the pack, in the pack's order."""
    sight = known_sight(view)
    known, others = tally(sight), range(1, sight.game.seats)
    partners = [seat for seat in others if side_of(sight.game, seat) == 0]
    places = {
        Place.HAND: sight.hand,
        Place.TABLE: laid_cards(sight),
        Place.MY_PILE: known.mine.face_up | known.mine.known_down,
        Place.THEIR_PILE: sum(
            pile.face_up | pile.known_down for pile in (known.theirs, known.third)
        ),
        Place.THEIR_HAND: sum(held_by(sight, seat) for seat in others if seat not in partners),
        Place.PARTNER_HAND: sum(held_by(sight, seat) for seat in partners),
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
    cards = unplaced(sight, known, trump_card_hider(sight))
    worths = sorted(card.points for card in to_cards(cards))
    sure, size = known_points(known.mine), known.mine.unknown
    least, most = sure + sum(worths[:size]), sure + sum(worths[::-1][:size])
    return Pile(sure, size, least, most, sight.game.target)


def laid_cards(sight: Sight) -> int:
    """Those known to lie in the present trick."""
    trick = sight.trick
    return sum(part for seat, part in enumerate(trick.parts) if trick.played >> seat & 1)


def unplaced(sight: Sight, known: Tally, seat: int) -> int:
    """The cards that another seat may hold or have discarded, but that could also lie elsewhere."""
    if seat == NOBODY or seat != trump_card_hider(sight):
        return known.unseen
    return known.unseen | sight.trump_card & ~held_by(sight, seat)


def held_by(sight: Sight, seat: int) -> int:
    """Another seat's cards that Molodka sent back, and the trump card while it must hold that."""
    game, has_played = sight.game, sight.trick.played >> seat & 1
    held: int = 0 if has_played else sight.trick.parts[seat]
    if trump_card_hider(sight) != seat:
        return held
    stock = game.pack_size - dealt(game)
    for trick in (*sight.tricks, sight.trick) if has_played else sight.tricks:
        if stock <= 0 and part_of(trick, seat)[1]:
            return held  # it may have discarded it
        stock -= game.seats * count(trick.lead)
    return held | sight.trump_card
