"""What one seat knows, on bitboards: the kernel's counterpart of a view."""

from typing import Any, NamedTuple

import numpy as np

from bura.kernel.bits import ALL_CARDS, PACK_SIZE, count, points, to_bits
from bura.kernel.compilable import compilable
from bura.kernel.scope import KERNEL, require_standard_deals
from bura.rules import EventKind, View

MOST_TRICKS = PACK_SIZE // 2


class Trick(NamedTuple):
    """A finished trick as one seat saw it. Bura counts as a lead of three."""

    i_led: int
    i_took: int
    lead: int
    answer: int  # nothing, if the other seat laid it face down
    is_face_up: int
    returned: int  # a lead that Molodka sent back, and so a known part of the answer


TRICK = np.dtype([(field, np.int64) for field in Trick._fields])


class Sight(NamedTuple):
    seat: int
    hand: int
    table: int
    returned: int  # the lead that the Molodka now on the table sent back
    is_my_turn: int
    trump_card: int
    stock: int
    bura_ends_deal: int
    tricks: Any  # a list of `Trick`, or in compiled code an array of `TRICK`


class Tally(NamedTuple):
    """What the tricks add up to."""

    my_face_up: int
    their_face_up: int
    my_known: int  # cards in my pile that lie face down, but that Molodka had shown me
    my_unknown_count: int
    their_face_down: int
    unseen: int  # the trump card is never among these


def to_sight(view: View) -> Sight:
    """The cards alone: raises are left out, and the seat that led first is seat 0."""
    require_standard_deals(KERNEL, view.rules)
    view, tricks = view.as_single_deal(), []
    leader = lead = answer = returned = 0
    is_face_up = False
    for kind, seat, cards in view.history:
        if kind is EventKind.TAKE:
            i_led, i_took = leader == view.seat, seat == view.seat
            tricks.append(Trick(i_led, i_took, lead, answer, is_face_up, returned))
            lead = returned = 0
        elif kind in (EventKind.LEAD, EventKind.MOLODKA) or (kind is EventKind.BURA and not lead):
            leader, lead, returned = seat, to_bits(cards), lead
        elif kind in (EventKind.BEAT, EventKind.BURA, EventKind.DISCARD, EventKind.GIVE_UP):
            answer, is_face_up = to_bits(cards), kind in (EventKind.BEAT, EventKind.BURA)
    return Sight(
        seat=view.seat,
        hand=to_bits(view.hand),
        table=to_bits(view.table),
        returned=returned,
        is_my_turn=int(view.turn == view.seat),
        trump_card=to_bits([view.trump_card]),
        stock=view.stock,
        bura_ends_deal=int(view.rules.bura_wins == "deal"),
        tricks=tricks,
    )


def unfinished_sight(view: View) -> Sight:
    sight = to_sight(view)
    if view.turn is None:
        raise ValueError("the deal is over, so no card is hidden")
    return sight


def for_compiled_code(sight: Sight) -> Sight:
    return sight._replace(tricks=np.array(sight.tricks, TRICK))


@compilable
def tally(sight: Sight) -> Tally:
    my_face_up = their_face_up = my_known = my_unknown_count = their_face_down = 0
    for trick in sight.tricks:
        face_up = trick.lead | (trick.answer if trick.is_face_up else 0)
        if trick.i_took:
            my_face_up |= face_up
        else:
            their_face_up |= face_up
        if not trick.is_face_up and trick.i_took:
            my_known |= trick.returned
            my_unknown_count += count(trick.lead) - count(trick.returned)
        elif not trick.is_face_up:
            their_face_down |= trick.answer
    seen = my_face_up | their_face_up | my_known | their_face_down
    seen |= sight.hand | sight.table | sight.returned | sight.trump_card
    return Tally(
        my_face_up, their_face_up, my_known, my_unknown_count, their_face_down, ALL_CARDS & ~seen
    )


@compilable
def sure_points(known: Tally) -> int:
    return points(known.my_face_up | known.my_known)


@compilable
def they_hide_trump_card(sight: Sight, known: Tally) -> bool:
    """Whether they drew the trump card, and it may be in their hand or face down in my pile."""
    placed = known.my_face_up | known.their_face_up | known.my_known | known.their_face_down
    placed |= sight.hand | sight.table | sight.returned
    return sight.stock == 0 and placed & sight.trump_card == 0


@compilable
def their_part(trick: Any) -> tuple[int, int]:
    """The cards that I saw them put into a trick, and how many more they put in unseen."""
    if not trick.i_led:
        return trick.lead, 0
    if trick.is_face_up:
        return trick.answer, 0
    return trick.returned, count(trick.lead) - count(trick.returned)


@compilable
def their_hand(sight: Sight) -> tuple[int, int]:
    """The same for the hand with which they began the present trick."""
    if sight.is_my_turn:
        return sight.table, count(sight.hand) - count(sight.table)
    return sight.returned, count(sight.hand | sight.table) - count(sight.returned)
