"""The course of a deal: dealing, tricks, drawing, combinations and the end."""

from dataclasses import dataclass

from bura.rules.actions import Action, ActionKind
from bura.rules.cards import Card, Cards, Rank, Suit, total_points
from bura.rules.events import DISCARDS, Event, EventKind, tellings
from bura.rules.house import Rules
from bura.rules.presets import DealEnd
from bura.rules.result import Reason, Result
from bura.rules.trick import Laid, Trick, beats_all, holding

_ACES = frozenset(Card(suit, Rank.ACE) for suit in Suit)
ACES_IN_MOSCOW = 3
_EVENT_OF = {kind: EventKind(kind) for kind in ActionKind}


@dataclass(slots=True)
class Play:
    """Where every card lies. `Deal` copies one for each action and never changes it again."""

    rules: Rules
    trump_card: Card
    stock: Cards  # the next card to draw comes first
    hands: list[Cards]  # by seat
    piles: list[Cards]  # by side, as are the next two
    face_up_points: list[int]
    face_down: list[Cards]  # the part of each pile that was taken face down
    trick: Trick
    turn: int
    last_taker: int | None
    public_history: tuple[Event, ...]  # as a spectator saw it
    witnessed: list[tuple[Event, ...]]  # the history as each seat saw it
    result: Result | None

    @staticmethod
    def start(deck: Cards, rules: Rules, leader: int) -> "Play":
        dealt, order = rules.seats * rules.hand_size, rules.seats_from(leader)
        hands = [
            tuple(sorted(deck[order.index(seat) : dealt : rules.seats]))
            for seat in range(rules.seats)
        ]
        play = Play(
            rules=rules,
            trump_card=deck[dealt],
            stock=(*deck[dealt + 1 :], deck[dealt]),
            hands=hands,
            piles=[()] * rules.sides,
            face_up_points=[0] * rules.sides,
            face_down=[()] * rules.sides,
            trick=(),
            turn=leader,
            last_taker=None,
            public_history=(),
            witnessed=[()] * rules.seats,
            result=None,
        )
        for seat in order:
            play._tell(EventKind.DEAL, seat, hands[seat])
        play._settle_combinations()
        return play

    @property
    def table(self) -> Cards:
        """The cards to beat."""
        return holding(self.trick).cards if self.trick else ()

    @property
    def points(self) -> tuple[int, ...]:
        """Of each whole pile."""
        return tuple(map(total_points, self.piles))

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
            self.trick,
            self.turn,
            self.last_taker,
            self.public_history,
            self.witnessed.copy(),
            self.result,
        )
        play._apply(action)
        return play

    def tellings_of(self, kind: EventKind, seat: int, cards: Cards) -> tuple[Event, Event]:
        """The event as its own seat saw it, and as everybody else did."""
        if kind in DISCARDS:
            return tellings(kind, seat, cards, self.rules.discards == "open")
        return tellings(kind, seat, cards, kind is EventKind.DRAW and cards[0] == self.trump_card)

    def _apply(self, action: Action) -> None:
        seat, kind = self.turn, _EVENT_OF[action.kind]
        match action.kind:
            case ActionKind.CLAIM:
                self._tell(kind, seat)
                self._settle_claim(seat)
            case ActionKind.PASS:
                self._tell(kind, seat)
                self._end(None, Reason.EXHAUSTED)
            case ActionKind.MOLODKA:
                self._give_back_trick()
                self._play_cards(kind, seat, self.hands[seat])
            case _:
                self._play_cards(kind, seat, action.cards)

    def _play_cards(self, kind: EventKind, seat: int, cards: Cards) -> None:
        self._lay(kind, seat, cards)
        if len(self.trick) < self.rules.seats:
            self.turn = self.rules.seat_after(seat)
            return
        self._take(holding(self.trick).seat)
        self._settle_points()
        if not self.result:
            self._draw()

    def _tell(self, kind: EventKind, seat: int, cards: Cards = ()) -> None:
        own, public = self.tellings_of(kind, seat, cards)
        for witness in range(self.rules.seats):
            self.witnessed[witness] += (own if witness == seat else public,)
        self.public_history += (public,)

    def _lay(self, kind: EventKind, seat: int, cards: Cards) -> None:
        self.hands[seat] = tuple(card for card in self.hands[seat] if card not in cards)
        self.trick += (Laid(kind, seat, cards),)
        self._tell(kind, seat, cards)

    def _give_back_trick(self) -> None:
        for _, seat, cards in self.trick:
            self.hands[seat] = tuple(sorted(self.hands[seat] + cards))
        self.trick = ()

    def _take(self, taker: int) -> None:
        side = self.rules.side_of(taker)
        for kind, _, cards in self.trick:
            self.piles[side] += cards
            if kind in DISCARDS and self.rules.discards == "hidden":
                self.face_down[side] += cards
            else:
                self.face_up_points[side] += total_points(cards)
        self.trick, self.turn, self.last_taker = (), taker, taker
        self._tell(EventKind.TAKE, taker)

    def _draw(self) -> None:
        seat = self.turn
        while self.stock and len(self.hands[seat]) < self.rules.hand_size:
            card, self.stock = self.stock[0], self.stock[1:]
            self.hands[seat] = tuple(sorted((*self.hands[seat], card)))
            self._tell(EventKind.DRAW, seat, (card,))
            seat = self.rules.seat_after(seat)
        self._settle_combinations()

    def _settle_claim(self, seat: int) -> None:
        side = self.rules.side_of(seat)
        if self.points[side] >= self.rules.target:
            self._end(side, Reason.CLAIM)
        else:
            self._end(self.rules.side_of(self.rules.seat_after(seat)), Reason.FALSE_CLAIM)

    def _settle_points(self) -> None:
        """After a trick, in the games where nobody claims."""
        deal_end = self.rules.preset.deal_end
        if deal_end is DealEnd.CLAIM:
            return
        points = self.points
        best = points.index(max(points)) if points.count(max(points)) == 1 else None
        if deal_end is DealEnd.REACH and max(points) >= self.rules.target:
            self._end(best, Reason.REACHED)
        elif not self.stock and not any(self.hands):
            self._end(best, Reason.COUNTED if deal_end is DealEnd.COUNT else Reason.EXHAUSTED)

    def _settle_combinations(self) -> None:
        preset, seats = self.rules.preset, self.rules.seats_from(self.turn)
        for seat in seats if preset.has_moscow else ():
            if len(_ACES.intersection(self.hands[seat])) >= ACES_IN_MOSCOW:
                self._tell(EventKind.MOSCOW, seat, self.hands[seat])
                self._end(self.rules.side_of(seat), Reason.MOSCOW)
                return
        for seat in seats if preset.has_bura else ():
            if self._holds_bura(seat):
                self._play_bura(seat)
                return

    def _holds_bura(self, seat: int) -> bool:
        suits = [card.suit for card in self.hands[seat]]
        return suits.count(self.trump_card.suit) == self.rules.hand_size

    def _play_bura(self, holder: int) -> None:
        taker, bura = holder, self.hands[holder]
        for seat in self.rules.seats_from(holder):
            hand, is_bura = self.hands[seat], self._holds_bura(seat)
            self._lay(EventKind.BURA if is_bura else EventKind.GIVE_UP, seat, hand)
            if is_bura and beats_all(hand, bura, self.trump_card.suit):
                taker = seat
        self._take(taker)
        if self.rules.bura_wins == "deal":
            self._end(self.rules.side_of(taker), Reason.BURA)
        else:
            self._draw()

    def _end(self, winner: int | None, reason: Reason) -> None:
        self.result = Result(winner, reason, self.points)
