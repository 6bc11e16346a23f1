"""Working out the facts of an action from a view."""

from collections.abc import Iterator, Mapping
from itertools import combinations

from bura.coach.estimates import DIGITS
from bura.coach.facts import Fact, FactCode
from bura.coach.tracker import pile_bounds, their_known_cards, unplaced
from bura.kernel.bits import (
    ACES,
    HAND_SIZE,
    count,
    is_bura,
    is_moscow,
    points,
    suit_of,
    to_bits,
    to_cards,
)
from bura.kernel.moves import BEAT, SLOTS, answer_menu, menu_move
from bura.kernel.sight import Sight, sure_points, tally, to_sight
from bura.rules import Action, ActionKind, View


class Reasoner:
    """Facts about the legal actions of one view, given each one's win chance."""

    def __init__(self, view: View, chances: Mapping[Action, float]) -> None:
        self._view, self._chances = view, chances
        self._sight: Sight = to_sight(view)
        self._known = tally(self._sight)
        self._trumps = suit_of(self._sight.trump_card)

    def facts(self, action: Action) -> tuple[Fact, ...]:
        match action.kind:
            case ActionKind.CLAIM:
                return (self._claim(action),)
            case ActionKind.PASS:
                return (Fact(FactCode.PASS_DRAWS, action),)
            case ActionKind.MOLODKA:
                cards = {"cards": self._view.hand, "returned": self._view.table}
                lead = self._lead(action, self._sight.hand, returned=self._sight.table)
                return Fact(FactCode.MOLODKA, action, cards=cards), lead
            case ActionKind.LEAD:
                return self._lead(action, to_bits(action.cards)), *self._what_is_kept(action)
            case _:
                return self._answer(action), *self._what_is_kept(action)

    def _claim(self, action: Action) -> Fact:
        least, face_down, most = pile_bounds(self._sight)
        chance, target = self._chances[action], self._view.rules.target
        if chance == 1:
            return Fact(FactCode.CLAIM_SURE, action, {"points": max(least, target)})
        if chance == 0:
            numbers = {"points": least, "most": min(most, target - 1)}
            return Fact(FactCode.CLAIM_IMPOSSIBLE, action, numbers)
        play_on = max(other for key, other in self._chances.items() if key != action)
        numbers = {"points": least, "face_down": face_down}
        return Fact(FactCode.CLAIM_ODDS, action, numbers, {"true": chance, "play_on": play_on})

    def _lead(self, action: Action, lead: int, returned: int = 0) -> Fact:
        menus = [answer_menu(hand, lead, self._trumps) for hand in self._their_hands(returned)]
        beating = sum(_offers_beat(menu) for menu in menus)
        numbers, cards = {"points": points(lead)}, {"cards": to_cards(lead)}
        if not beating:
            return Fact(FactCode.LEAD_SAFE, action, numbers, cards=cards)
        beaten = round(beating / len(menus), DIGITS)
        return Fact(FactCode.LEAD_RISK, action, numbers, {"beaten": beaten}, cards)

    def _their_hands(self, returned: int) -> list[int]:
        """Every hand that they could hold. Bura and Moscow would have shown themselves."""
        held = their_known_cards(self._sight, self._known) | returned
        pool = [to_bits([card]) for card in to_cards(unplaced(self._sight, self._known))]
        size = len(self._view.hand) - count(held)
        hands = (held + sum(cards) for cards in combinations(pool, size))
        return [hand for hand in hands if not (is_moscow(hand) or is_bura(hand, self._trumps))]

    def _answer(self, action: Action) -> Fact:
        known = self._known
        if action.kind is ActionKind.BEAT:
            before, codes = sure_points(known), (FactCode.TAKES, FactCode.TAKES_ENOUGH)
        else:
            before = points(known.their_face_up | known.their_face_down)
            codes = FactCode.GIVES, FactCode.GIVES_ENOUGH
        gain = points(self._sight.table | to_bits(action.cards))
        code = codes[before + gain >= self._view.rules.target]
        numbers = {"points": gain, "total": before + gain}
        return Fact(code, action, numbers, cards={"cards": action.cards})

    def _what_is_kept(self, action: Action) -> Iterator[Fact]:
        played = to_bits(action.cards)
        kept = self._sight.hand ^ played
        if spent := played & self._trumps:
            yield Fact(FactCode.SPENDS_TRUMPS, action, cards={"cards": to_cards(spent)})
        if count(kept) != HAND_SIZE - 1:
            return
        cards = {"cards": to_cards(kept)}
        if kept & ~self._trumps == 0 and (chance := self._draw_chance(self._trumps)):
            yield Fact(FactCode.KEEPS_TRUMPS, action, chances={"bura": chance}, cards=cards)
        elif kept & ~ACES == 0 and (chance := self._draw_chance(ACES)):
            yield Fact(FactCode.KEEPS_ACES, action, chances={"moscow": chance}, cards=cards)
        elif kept & ~suit_of(kept) == 0:
            yield Fact(FactCode.KEEPS_SUIT, action, {"points": points(kept)}, cards=cards)

    def _draw_chance(self, wanted: int) -> float:
        """The wanted share of the unseen cards, unless the next card may be the trump card."""
        unseen = self._known.unseen
        return round(count(unseen & wanted) / count(unseen), DIGITS) if self._view.stock > 2 else 0


def _offers_beat(menu: int) -> bool:
    return menu_move(menu, 0) & ~SLOTS == BEAT
