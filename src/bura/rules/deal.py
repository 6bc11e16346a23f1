"""A deal: a deck, the rules and the actions so far. It knows nothing of scores or raises."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from bura.rules.actions import Action, as_action
from bura.rules.cards import Card, Cards, format_cards
from bura.rules.errors import IllegalAction, Objection
from bura.rules.house import STANDARD, Rules, read_deck
from bura.rules.legality import Situation, legal_actions, objection
from bura.rules.play import Play
from bura.rules.raising import Bidding
from bura.rules.result import Result
from bura.rules.scoring import first_opening
from bura.rules.view import View, view_of


@dataclass(frozen=True, slots=True, repr=False)
class Deal:
    """An immutable deal, with every card known. Hand a player a `view`, never this."""

    deck: Cards
    rules: Rules
    actions: tuple[Action, ...]
    leader: int  # of the first trick
    _play: Play = field(compare=False)

    @staticmethod
    def from_deck(
        deck: str | Iterable[Card | str], rules: Rules | None = None, leader: int = 0
    ) -> "Deal":
        """Deal the cards. Moscow or Bura may end the deal before anyone acts."""
        rules = rules or STANDARD
        cards = read_deck(deck, rules)
        leader = rules.check_seat(leader)
        return Deal(cards, rules, (), leader, Play.start(cards, rules, leader))

    @property
    def turn(self) -> int | None:
        """The seat to act, or None once the deal is over."""
        return None if self._play.result else self._play.turn

    @property
    def result(self) -> Result | None:
        return self._play.result

    def legal_actions(self) -> tuple[Action, ...]:
        return () if self._play.result else legal_actions(self._situation())

    def play(self, action: Action | str) -> "Deal":
        """The deal after the action. Raises `IllegalAction` or `NotationError`."""
        action = as_action(action)
        refused = Objection.GAME_OVER if self.result else objection(action, self._situation())
        if refused:
            raise IllegalAction(str(action), refused)
        actions = (*self.actions, action)
        return Deal(self.deck, self.rules, actions, self.leader, self._play.after(action))

    def view(self, seat: int) -> View:
        """What that seat knows."""
        return self._view(self.rules.check_seat(seat), self.turn)

    def abandoned_view(self, seat: int) -> View:
        """The view once the table has stopped play: nobody acts, and the cards are turned up."""
        return self._view(self.rules.check_seat(seat), turn=None)

    def spectators_view(self, *, is_abandoned: bool = False) -> View:
        """Only what every seat knows. It is drawn from seat 0, with no hand and no legal action."""
        return self._view(None, None if is_abandoned else self.turn)

    def _view(self, seat: int | None, turn: int | None) -> View:
        legal = self.legal_actions() if turn is not None and turn == seat else ()
        opening = first_opening(self.rules, self.leader)
        return view_of(self._play, seat, turn, legal, self.result, opening, Bidding(opening.score))

    def _situation(self) -> Situation:
        play = self._play
        return Situation(play.hands[play.turn], play.table, play.trump_card.suit, self.rules)

    def __repr__(self) -> str:
        plays = "".join(f".play('{action}')" for action in self.actions)
        leader = f", {self.leader}" if self.leader else ""
        return f"Deal.from_deck('{format_cards(self.deck)}', {self.rules!r}{leader}){plays}"
