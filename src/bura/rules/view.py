"""What one seat knows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from bura.rules.actions import CALLS, Action
from bura.rules.cards import Card, Cards
from bura.rules.errors import Objection
from bura.rules.events import CALL_EVENTS, Event
from bura.rules.house import Rules
from bura.rules.legality import Situation, legal_actions, objection
from bura.rules.play import Play
from bura.rules.raising import Bidding, Offer, call_objection
from bura.rules.result import Result
from bura.rules.scoring import Opening
from bura.rules.trick import holding

T = TypeVar("T")


@dataclass(frozen=True, slots=True, kw_only=True)
class View:
    """The present deal, and the match around it, as one seat knows them."""

    seat: int
    rules: Rules
    hand: Cards
    trump_card: Card
    stock: int  # how many cards are left, the trump card included
    table: Cards  # the cards to beat: the lead, or the last beat
    turn: int | None
    points: tuple[int, ...]  # by side: of the face-up cards in its pile
    face_down: tuple[int, ...]  # by side: how many cards in its pile lie face down
    legal: tuple[Action, ...]  # empty off turn
    history: tuple[Event, ...]  # of this deal, as this seat witnessed it, even once it is over
    result: Result | None
    hands: tuple[Cards, ...] | None  # by seat; None until the deal is over
    piles: tuple[Cards, ...] | None  # by side, each in the order taken; None until then
    trick: tuple[Event, ...] = ()  # the lead, and each answer so far
    leader: int = 0  # of the deal's first trick
    deal_number: int = 1
    score: tuple[int, ...] = (0, 0)  # by side, with this deal once it is over
    score_before: tuple[int, ...] = (0, 0)  # without it
    value: int = 1  # what the deal is worth
    offer: Offer | None = None
    last_raiser: int | None = None  # the side that made this deal's last offer
    is_crawford: bool = False

    @property
    def side(self) -> int:
        return self.rules.side_of(self.seat)

    @property
    def holder(self) -> int | None:
        """The seat whose cards hold the trick, if one has been led."""
        return holding(self.trick).seat if self.trick else None

    def objection(self, action: Action) -> Objection | None:
        """Why this seat may not play the action now, or None if it may."""
        if self.turn != self.seat:
            return Objection.GAME_OVER if self.turn is None else Objection.NOT_YOUR_TURN
        if action.kind not in CALLS:
            return Objection.OPEN_OFFER if self.offer else objection(action, situation_of(self))
        if action in self.legal:
            return None
        bidding = Bidding(self.score, self.value, self.offer, self.last_raiser, self.is_crawford)
        return call_objection(action, self.seat, bidding, self.rules) or Objection.NO_RAISES

    def as_single_deal(self) -> "View":
        """The cards alone, for a player who knows nothing of matches.

        Raises are left out, and the seats are numbered from the first leader's.
        """
        if self.rules.to == 1 and self.leader == 0:
            return self
        rules, first, result = self.rules.single_deal, self.leader, self.result

        def renumbered(events: Sequence[Event]) -> tuple[Event, ...]:
            played = (event for event in events if event.kind not in CALL_EVENTS)
            return tuple(Event(kind, order.index(seat), cards) for kind, seat, cards in played)

        order, first_side = rules.seats_from(first), rules.side_of(first)
        turn = self.offer.interrupted if self.offer and self.turn is not None else self.turn
        if result:
            winner = None if result.winner is None else (result.winner - first) % rules.sides
            result = replace(result, winner=winner, points=_rotated(result.points, first_side))
        return View(
            seat=order.index(self.seat),
            rules=rules,
            hand=self.hand,
            trump_card=self.trump_card,
            stock=self.stock,
            table=self.table,
            turn=None if turn is None else order.index(turn),
            points=_rotated(self.points, first_side),
            face_down=_rotated(self.face_down, first_side),
            legal=legal_actions(situation_of(self)) if turn == self.seat else (),
            history=renumbered(self.history),
            result=result,
            hands=self.hands and _rotated(self.hands, first),
            piles=self.piles and _rotated(self.piles, first_side),
            trick=renumbered(self.trick),
            score=(0,) * rules.sides,
            score_before=(0,) * rules.sides,
        )


def situation_of(view: View) -> Situation:
    return Situation(view.hand, view.table, view.trump_card.suit, view.rules)


def view_of(
    play: Play,
    seat: int | None,
    turn: int | None,
    legal: tuple[Action, ...],
    result: Result | None,
    opening: Opening,
    bidding: Bidding,
    calls: Sequence[tuple[int, Event]] = (),
) -> View:
    """Names all that the seat may know, or with None a spectator. With no turn, the cards are up.

    Each of `calls` comes with its place in the history.
    """
    history = play.public_history if seat is None else play.witnessed[seat]
    for place, call in calls:
        history = (*history[:place], call, *history[place:])
    return View(
        seat=seat or 0,
        rules=play.rules,
        hand=() if seat is None else play.hands[seat],
        trump_card=play.trump_card,
        stock=len(play.stock),
        table=play.table,
        turn=turn,
        points=tuple(play.face_up_points),
        face_down=tuple(map(len, play.face_down)),
        legal=legal,
        history=history,
        result=result,
        hands=tuple(play.hands) if turn is None else None,
        piles=tuple(play.piles) if turn is None else None,
        trick=tuple(play.tellings_of(*laid)[laid.seat != seat] for laid in play.trick),
        leader=opening.leader,
        deal_number=opening.number,
        score=bidding.score,
        score_before=opening.score,
        value=bidding.value,
        offer=bidding.offer,
        last_raiser=bidding.last_raiser,
        is_crawford=bidding.is_crawford,
    )


def _rotated(items: tuple[T, ...], first: int) -> tuple[T, ...]:
    return items[first:] + items[:first]
