"""The course of a deal: dealing, tricks, drawing, combinations and the claim."""

from dataclasses import dataclass

from bura.rules.actions import Action, ActionKind
from bura.rules.cards import Card, Cards, Rank, Suit, total_points
from bura.rules.events import Event, EventKind, tellings
from bura.rules.legality import beats_all
from bura.rules.presets import Rules
from bura.rules.result import Reason, Result

_ACES = frozenset(Card(suit, Rank.ACE) for suit in Suit)
_ACES_IN_MOSCOW = 3
_EVENT_OF = {kind: EventKind(kind) for kind in ActionKind}


@dataclass(slots=True)
class Play:
    """Where every card lies. `Deal` copies one for each action and never changes it again."""

    rules: Rules
    trump_card: Card
    stock: Cards  # the next card to draw comes first
    hands: list[Cards]
    piles: list[Cards]
    face_up_points: list[int]  # of each pile
    face_down: list[Cards]  # the part of each pile that was taken face down
    table: Cards
    turn: int
    public_history: tuple[Event, ...]  # as a spectator saw it
    witnessed: list[tuple[Event, ...]]  # the history as each seat saw it
    result: Result | None

    @staticmethod
    def start(deck: Cards, rules: Rules) -> "Play":
        dealt = 2 * rules.hand_size
        hands = [tuple(sorted(deck[seat:dealt:2])) for seat in (0, 1)]
        play = Play(
            rules=rules,
            trump_card=deck[dealt],
            stock=(*deck[dealt + 1 :], deck[dealt]),
            hands=hands,
            piles=[(), ()],
            face_up_points=[0, 0],
            face_down=[(), ()],
            table=(),
            turn=0,
            public_history=(),
            witnessed=[(), ()],
            result=None,
        )
        for seat in (0, 1):
            play._tell(EventKind.DEAL, seat, hands[seat])
        play._settle_combinations()
        return play

    def after(self, action: Action) -> "Play":
        """The position that a legal action leads to."""
        play = Play(
            self.rules,
            self.trump_card,
            self.stock,
            self.hands.copy(),
            self.piles.copy(),
            self.face_up_points.copy(),
            self.face_down.copy(),
            self.table,
            self.turn,
            self.public_history,
            self.witnessed.copy(),
            self.result,
        )
        play._apply(action)
        return play

    def _apply(self, action: Action) -> None:
        seat, other = self.turn, 1 - self.turn
        cards = self.hands[seat] if action.kind is ActionKind.MOLODKA else action.cards
        self._lay(_EVENT_OF[action.kind], seat, cards)
        match action.kind:
            case ActionKind.LEAD:
                self.table, self.turn = cards, other
            case ActionKind.MOLODKA:
                self.hands[other] = tuple(sorted(self.hands[other] + self.table))
                self.table, self.turn = cards, other
            case ActionKind.BEAT:
                self._take(seat, face_up=self.table + cards)
                self._draw()
            case ActionKind.DISCARD:
                self._take(other, face_up=self.table, face_down=cards)
                self._draw()
            case ActionKind.CLAIM if total_points(self.piles[seat]) >= self.rules.target:
                self._end(seat, Reason.CLAIM)
            case ActionKind.CLAIM:
                self._end(other, Reason.FALSE_CLAIM)
            case ActionKind.PASS:
                self._end(None, Reason.EXHAUSTED)

    def _tell(self, kind: EventKind, seat: int, cards: Cards = ()) -> None:
        own, public = tellings(kind, seat, cards, cards == (self.trump_card,))
        self.witnessed[seat] += (own,)
        self.witnessed[1 - seat] += (public,)
        self.public_history += (public,)

    def _lay(self, kind: EventKind, seat: int, cards: Cards) -> Cards:
        self.hands[seat] = tuple(card for card in self.hands[seat] if card not in cards)
        self._tell(kind, seat, cards)
        return cards

    def _take(self, taker: int, face_up: Cards, face_down: Cards = ()) -> None:
        self.piles[taker] += face_up + face_down
        self.face_up_points[taker] += total_points(face_up)
        self.face_down[taker] += face_down
        self.table, self.turn = (), taker
        self._tell(EventKind.TAKE, taker)

    def _draw(self) -> None:
        seat = self.turn
        while self.stock and len(self.hands[seat]) < self.rules.hand_size:
            card, self.stock = self.stock[0], self.stock[1:]
            self.hands[seat] = tuple(sorted((*self.hands[seat], card)))
            self._tell(EventKind.DRAW, seat, (card,))
            seat = 1 - seat
        self._settle_combinations()

    def _settle_combinations(self) -> None:
        seats = (self.turn, 1 - self.turn)
        for seat in seats:
            if len(_ACES.intersection(self.hands[seat])) >= _ACES_IN_MOSCOW:
                self._tell(EventKind.MOSCOW, seat, self.hands[seat])
                self._end(seat, Reason.MOSCOW)
                return
        for seat in seats:
            if self._holds_bura(seat):
                self._play_bura(seat)
                return

    def _holds_bura(self, seat: int) -> bool:
        suits = [card.suit for card in self.hands[seat]]
        return suits.count(self.trump_card.suit) == self.rules.hand_size

    def _play_bura(self, holder: int) -> None:
        other = 1 - holder
        laid = self._lay(EventKind.BURA, holder, self.hands[holder])
        if self._holds_bura(other):
            answer = self._lay(EventKind.BURA, other, self.hands[other])
            taker = other if beats_all(answer, laid, self.trump_card.suit) else holder
            self._take(taker, face_up=laid + answer)
        else:
            given_up = self._lay(EventKind.GIVE_UP, other, self.hands[other])
            self._take(holder, face_up=laid, face_down=given_up)
        if self.rules.bura_wins == "deal":
            self._end(self.turn, Reason.BURA)
        else:
            self._draw()

    def _end(self, winner: int | None, reason: Reason) -> None:
        points = (total_points(self.piles[0]), total_points(self.piles[1]))
        self.result = Result(winner, reason, points)
