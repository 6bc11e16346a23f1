"""A deal: a deck, house rules and the actions so far."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from bura.rules.actions import Action
from bura.rules.cards import Card, Cards, format_cards
from bura.rules.errors import IllegalAction, Objection
from bura.rules.legality import Situation, legal_actions, objection
from bura.rules.play import Play
from bura.rules.presets import STANDARD, Rules, read_deck
from bura.rules.result import Result
from bura.rules.view import View


@dataclass(frozen=True, slots=True, repr=False)
class Deal:
    """An immutable deal, with every card known. Hand a player a `view`, never this."""

    deck: Cards
    rules: Rules
    actions: tuple[Action, ...]
    _play: Play = field(compare=False)

    @staticmethod
    def from_deck(deck: str | Iterable[Card | str], rules: Rules | None = None) -> "Deal":
        """Deal the cards. Moscow or Bura may end the deal before anyone acts."""
        rules = rules or STANDARD
        cards = read_deck(deck, rules)
        return Deal(cards, rules, (), Play.start(cards, rules))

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
        if isinstance(action, str):
            action = Action.parse(action)
        elif not isinstance(action, Action):
            raise TypeError(f"an action is an Action or its text, not {type(action).__name__}")
        refused = Objection.GAME_OVER if self.result else objection(action, self._situation())
        if refused:
            raise IllegalAction(str(action), refused)
        return Deal(self.deck, self.rules, (*self.actions, action), self._play.after(action))

    def view(self, seat: int) -> View:
        """What that seat knows."""
        return self._view(_checked(seat), self.turn)

    def abandoned_view(self, seat: int) -> View:
        """The view once the table has stopped play: nobody acts, and the cards are turned up."""
        return self._view(_checked(seat), turn=None)

    def spectators_view(self, *, is_abandoned: bool = False) -> View:
        """Only what both seats know. It is drawn from seat 0, with no hand and no legal action."""
        return self._view(None, None if is_abandoned else self.turn)

    def _view(self, seat: int | None, turn: int | None) -> View:
        play = self._play
        hands, piles = play.hands, play.piles
        return View(
            seat=seat or 0,
            rules=self.rules,
            hand=() if seat is None else hands[seat],
            trump_card=play.trump_card,
            stock=len(play.stock),
            table=play.table,
            turn=turn,
            points=(play.face_up_points[0], play.face_up_points[1]),
            face_down=(len(play.face_down[0]), len(play.face_down[1])),
            legal=self.legal_actions() if turn == seat else (),
            history=play.public_history if seat is None else play.witnessed[seat],
            result=play.result,
            hands=(hands[0], hands[1]) if turn is None else None,
            piles=(piles[0], piles[1]) if turn is None else None,
        )

    def _situation(self) -> Situation:
        play = self._play
        hand = play.hands[play.turn]
        return Situation(hand, play.table, play.trump_card.suit, self.rules.hand_size)

    def __repr__(self) -> str:
        plays = "".join(f".play('{action}')" for action in self.actions)
        return f"Deal.from_deck('{format_cards(self.deck)}', {self.rules!r}){plays}"


def _checked(seat: int) -> int:
    if seat not in (0, 1):
        raise ValueError(f"a seat is 0 or 1, not {seat!r}")
    return seat
