"""What one seat knows."""

from dataclasses import dataclass

from bura.rules.actions import Action
from bura.rules.cards import Card, Cards
from bura.rules.errors import Objection
from bura.rules.events import Event
from bura.rules.legality import Situation, objection
from bura.rules.presets import Rules
from bura.rules.result import Result


@dataclass(frozen=True, slots=True, kw_only=True)
class View:
    """A deal as one seat knows it. Pairs are indexed by seat."""

    seat: int
    rules: Rules
    hand: Cards
    trump_card: Card
    stock: int  # how many cards are left, the trump card included
    table: Cards  # the lead that awaits an answer
    turn: int | None
    points: tuple[int, int]  # of the face-up cards in each pile
    face_down: tuple[int, int]  # how many cards in each pile lie face down
    legal: tuple[Action, ...]  # empty off turn
    history: tuple[Event, ...]  # as this seat witnessed it, even once the deal is over
    result: Result | None
    hands: tuple[Cards, Cards] | None  # None until the deal is over
    piles: tuple[Cards, Cards] | None  # the same; each in the order taken

    def objection(self, action: Action) -> Objection | None:
        """Why this seat may not play the action now, or None if it may."""
        if self.turn != self.seat:
            return Objection.GAME_OVER if self.turn is None else Objection.NOT_YOUR_TURN
        trump = self.trump_card.suit
        return objection(action, Situation(self.hand, self.table, trump, self.rules.hand_size))
