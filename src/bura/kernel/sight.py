"""What one seat knows, on bitboards: the kernel's counterpart of a view.

Seats and sides are counted from the seat's own, which is 0.
"""

from typing import Any, NamedTuple

import numpy as np

from bura.kernel.bits import count, points, suit_of, to_bits
from bura.kernel.compilable import compilable, inlined
from bura.kernel.game import MOST_SEATS, NOBODY, Game, to_game
from bura.kernel.moves import legal_menu
from bura.kernel.standing import Standing, with_calls
from bura.kernel.witness import TRICK, Trick, to_trick
from bura.rules import EventKind, View
from bura.rules.events import DISCARDS

_CONTENDING = (EventKind.LEAD, EventKind.BEAT, EventKind.MOLODKA, EventKind.BURA)


class Sight(NamedTuple):
    game: Game
    hand: int
    table: int
    turn: int  # to play cards, even while a raise awaits its answer; `NOBODY` after the deal
    trump_card: int
    stock: int
    standing: Standing
    trick: Trick  # the present one
    tricks: Any  # those taken: a list of `Trick`, or in compiled code an array of `TRICK`


class Pile(NamedTuple):
    face_up: int
    known_down: int  # cards that lie face down, but that I laid myself or that Molodka had shown
    unknown: int  # how many others lie face down


class Tally(NamedTuple):
    """What the tricks add up to."""

    mine: Pile
    theirs: Pile  # the next side's
    third: Pile  # empty, unless there are three sides
    unseen: int  # the trump card is never among these


@compilable
def next_leader(sight: Sight) -> int:
    """Of the next deal, if this one ended now."""
    if len(sight.tricks):
        return int(sight.tricks[-1].taker)
    return (sight.standing.leader + 1) % sight.game.seats


def to_sight(view: View) -> Sight:
    game, me = to_game(view.rules), view.seat
    tricks, trick = [], Trick()
    raiser, raised_at = NOBODY, 0
    for kind, seat, cards in view.history:
        seat = (seat - me) % game.seats
        if kind is EventKind.TAKE:
            tricks.append(trick._replace(taker=seat))
            trick = Trick()
        elif kind is EventKind.RAISE:
            raiser, raised_at = seat, len(tricks)
        elif kind in _CONTENDING or kind in DISCARDS:
            trick = _sent_back(game, trick) if kind is EventKind.MOLODKA else trick
            trick = _with_play(trick, seat, to_bits(cards), kind in _CONTENDING)
    score = [view.score_before[(me + side) % game.sides] for side in range(game.sides)] + [0, 0]
    standing = Standing(
        score=(score[0], score[1], score[2], 0),
        leader=(view.leader - me) % game.seats,
        number=view.deal_number,
        value=view.value,
        is_crawford=int(view.is_crawford),
        raiser=raiser,
        is_offered=int(view.offer is not None),
        raised_at=raised_at,
    )
    turn = view.offer.interrupted if view.offer and view.turn is not None else view.turn
    return Sight(
        game=game,
        hand=to_bits(view.hand),
        table=to_bits(view.table),
        turn=NOBODY if turn is None else (turn - me) % game.seats,
        trump_card=to_bits([view.trump_card]),
        stock=view.stock,
        standing=standing,
        trick=trick,
        tricks=tricks,
    )


def unfinished_sight(view: View) -> Sight:
    if view.turn is None:
        raise ValueError("the deal is over, so no card is hidden")
    return to_sight(view)


def for_compiled_code(sight: Sight) -> Sight:
    return sight._replace(tricks=np.array(sight.tricks, TRICK))


def _with_play(trick: Trick, seat: int, cards: int, contends: bool) -> Trick:
    leader, taker, lead, parts, played, contenders, returned = trick
    leader, lead = (leader, lead) if played else (seat, cards)
    parts = (*parts[:seat], parts[seat] | cards, *parts[seat + 1 :])
    played, contenders = played | 1 << seat, contenders | contends << seat
    return Trick(leader, taker, lead, parts, played, contenders, returned)


def _sent_back(game: Game, trick: Trick) -> Trick:
    mine = trick.parts[0] if trick.contenders & 1 or not game.hides_discards else 0
    parts = (mine, *trick.parts[1:])
    return Trick(parts=parts, returned=sum(parts))


@inlined
def trick_at(sight: Sight, index: int) -> Trick:
    """The present trick comes after those taken."""
    return to_trick(sight.tricks[index]) if index < len(sight.tricks) else sight.trick


@inlined
def menu_of(sight: Sight) -> int:
    """With the calls, for a seat that is to act."""
    game = sight.game
    menu = legal_menu(game, sight.hand, sight.table, suit_of(sight.trump_card))
    return with_calls(game, sight.standing, 0, menu)


@compilable
def tally(sight: Sight) -> Tally:
    game = sight.game
    mine = theirs = third = Pile(0, 0, 0)
    seen = sight.hand | sight.trump_card | known_cards(sight.trick)
    for trick in sight.tricks:
        known, shown = known_cards(trick), shown_cards(game, trick)
        seen |= known
        taken = Pile(shown, known ^ shown, game.seats * count(trick.lead) - count(known))
        side = side_of(game, trick.taker)
        if side == 0:
            mine = _added(mine, taken)
        elif side == 1:
            theirs = _added(theirs, taken)
        else:
            third = _added(third, taken)
    return Tally(mine, theirs, third, game.pack & ~seen)


@inlined
def _added(pile: Pile, taken: Pile) -> Pile:
    return Pile(pile[0] | taken[0], pile[1] | taken[1], pile[2] + taken[2])


@inlined
def side_of(game: Game, seat: int) -> int:
    return seat - game.sides if seat >= game.sides else seat


@inlined
def known_cards(trick: Any) -> int:
    return int(trick.parts[0] | trick.parts[1] | trick.parts[2] | trick.parts[3])


@inlined
def shown_cards(game: Game, trick: Any) -> int:
    """Those of the trick that lie face up."""
    seats, cards = trick.contenders if game.hides_discards else trick.played, 0
    for seat in range(MOST_SEATS):
        cards |= trick.parts[seat] & -(seats >> seat & 1)
    return cards


@inlined
def known_points(pile: Pile) -> int:
    return points(pile.face_up | pile.known_down)


@inlined
def holder_of(sight: Sight) -> int:
    """The seat that laid the cards to beat, or `NOBODY`."""
    for seat in range(sight.game.seats):
        if sight.trick.parts[seat] & sight.table:
            return seat
    return NOBODY


@inlined
def part_of(trick: Any, seat: int) -> tuple[int, int]:
    """The cards that I saw the seat put into a finished trick, and how many more it put in."""
    return trick.parts[seat], count(trick.lead) - count(trick.parts[seat])


@inlined
def hand_of(sight: Sight, seat: int) -> tuple[int, int]:
    """The same for the hand with which another seat began the present trick."""
    shown = sight.trick.parts[seat]
    return shown, count(sight.hand | sight.trick.parts[0]) - count(shown)


@compilable
def trump_card_hider(sight: Sight) -> int:
    """The other seat that drew the trump card, while it may be in that hand or lie face down."""
    if sight.stock or sight.trump_card & (sight.hand | known_cards(sight.trick)):
        return NOBODY
    game, drawer = sight.game, NOBODY
    stock = game.pack_size - game.seats * game.hand_size
    for trick in sight.tricks:
        if sight.trump_card & known_cards(trick):
            return NOBODY
        drawer = (trick.taker - 1) % game.seats if stock > 0 else drawer
        stock -= game.seats * count(trick.lead)
    return drawer
