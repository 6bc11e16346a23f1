"""Raising: playing a deal for more of the match. It never changes the money."""

from typing import NamedTuple

from bura.rules.actions import Action, ActionKind
from bura.rules.errors import Objection
from bura.rules.house import Rules

HIGHEST_VALUE = 6

RAISE, ACCEPT, FOLD = map(Action, (ActionKind.RAISE, ActionKind.ACCEPT, ActionKind.FOLD))


class Offer(NamedTuple):
    """A raise that awaits its answer."""

    seat: int  # who made it
    value: int  # what the deal would be worth
    interrupted: int  # the seat that plays on once it is accepted


class Prospect(NamedTuple):
    """What an answer to a raise may lead to."""

    score: tuple[int, ...]
    ends_match: bool


class Bidding(NamedTuple):
    """All that raising depends on. Every seat knows it."""

    score: tuple[int, ...]
    value: int = 1
    offer: Offer | None = None
    last_raiser: int | None = None  # the side that made the deal's last offer
    is_crawford: bool = False


def call_objection(call: Action, seat: int, bidding: Bidding, rules: Rules) -> Objection | None:
    """Why the seat to act may not raise, accept or fold, or None if it may."""
    if not rules.raises:
        return Objection.NO_RAISES
    if call.kind is not ActionKind.RAISE:
        return None if bidding.offer else Objection.NO_OFFER
    side = rules.side_of(seat)
    # A counter-raise accepts the offer first.
    value = bidding.offer.value if bidding.offer else bidding.value
    if bidding.is_crawford:
        return Objection.CRAWFORD
    if value >= HIGHEST_VALUE:
        return Objection.HIGHEST_VALUE
    if bidding.last_raiser == side:
        return Objection.RAISED_LAST
    return Objection.NEEDLESS_RAISE if bidding.score[side] + value >= rules.to else None


def legal_calls(seat: int, bidding: Bidding, rules: Rules) -> tuple[Action, ...]:
    calls = (RAISE, ACCEPT, FOLD) if rules.raises else ()
    return tuple(call for call in calls if not call_objection(call, seat, bidding, rules))


def after_call(call: Action, seat: int, bidding: Bidding, rules: Rules) -> Bidding:
    offer = bidding.offer
    value = offer.value if offer and call.kind is not ActionKind.FOLD else bidding.value
    if call.kind is not ActionKind.RAISE:
        return bidding._replace(value=value, offer=None)
    raised = Offer(seat, value + 1, offer.interrupted if offer else seat)
    return bidding._replace(value=value, offer=raised, last_raiser=rules.side_of(seat))


def answerer(offer: Offer, rules: Rules) -> int:
    """The next seat answers a raise, and the seat that asked answers a counter-raise."""
    return rules.seat_after(offer.seat) if offer.seat == offer.interrupted else offer.interrupted


def prospect(score: tuple[int, ...], winner: int, value: int, rules: Rules) -> Prospect:
    """If that side wins a deal of that value."""
    after = tuple(had + value * (side == winner) for side, had in enumerate(score))
    return Prospect(after, max(after) >= rules.to)
