"""A match: deals to a score, with raises where the rules have them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from bura.rules.actions import CALLS, Action, ActionKind, as_action
from bura.rules.cards import Card, format_cards
from bura.rules.deal import Deal
from bura.rules.errors import Flaw, IllegalAction, NotationError, Objection
from bura.rules.events import Event, EventKind
from bura.rules.house import STANDARD, Rules
from bura.rules.raising import Bidding, Offer, after_call, answerer, call_objection, legal_calls
from bura.rules.result import Reason, Result
from bura.rules.scoring import Opening, best_seats, first_opening, is_decided, next_opening
from bura.rules.view import View, view_of


class DealSummary(NamedTuple):
    """A line of the score sheet. It holds no card."""

    number: int
    leader: int
    result: Result | None  # None while it goes on, or if the game was given up during it
    value: int
    score: tuple[int, ...]  # by side, with this deal
    is_crawford: bool


class MatchDeal(NamedTuple):
    """One deal of a match, with its raises, and what it did to the score."""

    opening: Opening
    deal: Deal  # the cards alone
    actions: tuple[Action, ...]  # the deal's, with the calls among them
    calls: tuple[tuple[int, Event], ...]  # each with its place in the deal's history
    bidding: Bidding
    result: Result | None = None
    following: Opening | None = None  # set with the result

    @property
    def value(self) -> int:
        return self.bidding.value

    @property
    def score(self) -> tuple[int, ...]:
        """By side, with this deal once it is over."""
        return self.bidding.score

    def summary(self) -> DealSummary:
        number, leader, is_crawford = (
            self.opening.number,
            self.opening.leader,
            self.opening.is_crawford,
        )
        return DealSummary(number, leader, self.result, self.value, self.score, is_crawford)


@dataclass(frozen=True, slots=True, repr=False)
class Match:
    """An immutable match, with every card known. Hand a player a `view`, never this."""

    rules: Rules
    _first: Opening
    _earlier: tuple[MatchDeal, ...] = ()
    _present: MatchDeal | None = None

    @staticmethod
    def start(rules: Rules | None = None, leader: int = 0) -> "Match":
        rules = rules or STANDARD
        return Match(rules, first_opening(rules, rules.check_seat(leader)))

    @property
    def deals(self) -> tuple[MatchDeal, ...]:
        """Every deal so far, the present one last."""
        return (*self._earlier, self._present) if self._present else ()

    @property
    def present(self) -> MatchDeal:
        """The deal in play, or between deals the one just finished."""
        if self._present is None:
            raise ValueError("no cards have been dealt: give the match a deck first")
        return self._present

    @property
    def needs_deck(self) -> bool:
        """True before the first deal, and between deals."""
        return self._next_opening() is not None

    @property
    def turn(self) -> int | None:
        """The seat to act, if there is one."""
        present = self._present
        if present is None or present.result:
            return None
        offer = present.bidding.offer
        return answerer(offer, self.rules) if offer else present.deal.turn

    @property
    def offer(self) -> Offer | None:
        return self._present.bidding.offer if self._present else None

    @property
    def score(self) -> tuple[int, ...]:
        """By side."""
        return (self._present or self._first).score

    @property
    def results(self) -> tuple[Result, ...]:
        """Of each finished deal."""
        return tuple(each.result for each in self.deals if each.result)

    @property
    def action_count(self) -> int:
        """Over all deals. It is also the index of the next action."""
        present = self._present
        if present is None:
            return self._first.actions_before
        return present.opening.actions_before + len(present.actions)

    @property
    def winners(self) -> tuple[int, ...] | None:
        """None while the match goes on. Then the winning seats, or none for a draw."""
        following = self._present and self._present.following
        if not following or not is_decided(following, self.rules):
            return None
        seats = best_seats(self.score, range(self.rules.sides), self.rules)
        return () if len(seats) == self.rules.seats else seats

    def winners_without(self, seat: int) -> tuple[int, ...]:
        """Who wins if the table stops the match because that seat resigns or runs out of time."""
        loser = self.rules.side_of(self.rules.check_seat(seat))
        return best_seats(self.score, set(range(self.rules.sides)) - {loser}, self.rules)

    def deal(self, deck: str | Iterable[Card | str]) -> "Match":
        """Begin the next deal. Raises `NotationError` for a bad deck, or one that is not needed."""
        opening = self._next_opening()
        if opening is None:
            raise NotationError.of(Flaw.DECK_TOO_SOON if self.winners is None else Flaw.EXTRA_DECK)
        deal = Deal.from_deck(deck, self.rules, opening.leader)
        bidding = Bidding(opening.score, opening.value, is_crawford=opening.is_crawford)
        present = _scored(MatchDeal(opening, deal, (), (), bidding), deal.result)
        return Match(self.rules, self._first, self.deals, present)

    def legal_actions(self) -> tuple[Action, ...]:
        """The deal's, and then any of raise, accept and fold."""
        if (seat := self.turn) is None:
            return ()
        _, deal, _, _, bidding, _, _ = self.present
        calls = legal_calls(seat, bidding, self.rules)
        return calls if bidding.offer else deal.legal_actions() + calls

    def play(self, action: Action | str) -> "Match":
        """The match after the action. Raises `IllegalAction` or `NotationError`."""
        action = as_action(action)
        if (seat := self.turn) is None:
            why = Objection.BETWEEN_DEALS if self.needs_deck else Objection.GAME_OVER
            raise IllegalAction(str(action), why)
        played = self._call(action, seat) if action.kind in CALLS else self._play_cards(action)
        return Match(self.rules, self._first, self._earlier, played)

    def view(self, seat: int) -> View:
        """What that seat knows."""
        return self._view(self.rules.check_seat(seat), self.turn)

    def abandoned_view(self, seat: int) -> View:
        """The view once the table has stopped play: nobody acts, and the cards are turned up."""
        return self._view(self.rules.check_seat(seat), turn=None)

    def spectators_view(self, *, is_abandoned: bool = False) -> View:
        """Only what every seat knows. It is drawn from seat 0, with no hand and no legal action."""
        return self._view(None, None if is_abandoned else self.turn)

    def _next_opening(self) -> Opening | None:
        if self._present is None:
            return self._first
        following = self._present.following
        return None if following is None or is_decided(following, self.rules) else following

    def _play_cards(self, action: Action) -> MatchDeal:
        opening, deal, actions, calls, bidding, _, _ = self.present
        if bidding.offer:
            raise IllegalAction(str(action), Objection.OPEN_OFFER)
        deal = deal.play(action)
        return _scored(MatchDeal(opening, deal, (*actions, action), calls, bidding), deal.result)

    def _call(self, call: Action, seat: int) -> MatchDeal:
        opening, deal, actions, calls, bidding, _, _ = self.present
        if refused := call_objection(call, seat, bidding, self.rules):
            raise IllegalAction(str(call), refused)
        place = len(deal._play.public_history) + len(calls)
        calls += ((place, Event(EventKind(call.kind), seat)),)
        bidding = after_call(call, seat, bidding, self.rules)
        result = None
        if call.kind is ActionKind.FOLD:
            result = Result(bidding.last_raiser, Reason.FOLDED, deal._play.points)
        return _scored(MatchDeal(opening, deal, (*actions, call), calls, bidding), result)

    def _view(self, seat: int | None, turn: int | None) -> View:
        opening, deal, _, calls, bidding, result, _ = self.present
        legal = self.legal_actions() if turn is not None and turn == seat else ()
        return view_of(deal._play, seat, turn, legal, result, opening, bidding, calls)

    def __repr__(self) -> str:
        steps = (
            f".deal('{format_cards(each.deal.deck)}')"
            + "".join(f".play('{action}')" for action in each.actions)
            for each in self.deals
        )
        return f"Match.start({self.rules!r}, {self._first.leader}){''.join(steps)}"


def resume(rules: Rules, opening: Opening) -> Match:
    """The match as that deal is about to be dealt, without the deals before it."""
    return Match(rules, opening)


def _scored(played: MatchDeal, result: Result | None) -> MatchDeal:
    if result is None:
        return played
    play = played.deal._play
    following = next_opening(
        played.opening,
        play.rules,
        result,
        piles=play.piles,
        value=played.value,
        last_taker=play.last_taker,
        actions=len(played.actions),
    )
    bidding = played.bidding._replace(score=following.score)
    return played._replace(bidding=bidding, result=result, following=following)
