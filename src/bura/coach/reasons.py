"""Working out the facts of an action from a view."""

from collections.abc import Iterator, Mapping
from itertools import combinations

import numpy as np

from bura.bots.v1.terms import HAND_SIZE
from bura.coach.estimates import DIGITS
from bura.coach.facts import Fact, FactCode
from bura.coach.tracker import my_pile, their_known_cards, unplaced
from bura.kernel.bits import (
    ACES,
    Ints,
    beaters_of,
    count,
    points,
    suit_of,
    to_bits,
    to_cards,
)
from bura.kernel.sight import Sight, known_points, tally, to_sight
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
        pile, chance = my_pile(self._sight), self._chances[action]
        if pile.settled_claim == 1:
            return Fact(FactCode.CLAIM_SURE, action, {"points": pile.least})
        if pile.settled_claim == 0:
            numbers = {"points": pile.points, "most": pile.most}
            return Fact(FactCode.CLAIM_IMPOSSIBLE, action, numbers)
        play_on = max(other for key, other in self._chances.items() if key != action)
        numbers = {"points": pile.points, "face_down": pile.face_down}
        return Fact(FactCode.CLAIM_ODDS, action, numbers, {"true": chance, "play_on": play_on})

    def _lead(self, action: Action, lead: int, returned: int = 0) -> Fact:
        hands = self._their_hands(returned)
        # A lead is of one suit, so a hand beats it if it has a card for the highest, two cards
        # that would each do for the next, and so on.
        can_beat = np.ones(len(hands), np.bool_)
        for needed, card in enumerate(reversed(to_cards(lead)), start=1):
            can_beat &= (
                np.bitwise_count(hands & beaters_of(to_bits([card]), self._trumps)) >= needed
            )
        numbers, cards = {"points": points(lead)}, {"cards": to_cards(lead)}
        if not can_beat.any():
            return Fact(FactCode.LEAD_SAFE, action, numbers, cards=cards)
        beaten = round(float(can_beat.mean()), DIGITS)
        return Fact(FactCode.LEAD_RISK, action, numbers, {"beaten": beaten}, cards)

    def _their_hands(self, returned: int) -> Ints:
        """Every hand that they could hold. Bura and Moscow would have shown themselves."""
        held = their_known_cards(self._sight, self._known) | returned
        pool = [to_bits([card]) for card in to_cards(unplaced(self._sight, self._known))]
        size = len(self._view.hand) - count(held)
        hands = held + np.fromiter(map(sum, combinations(pool, size)), np.int64)
        most_alike = np.maximum(*(np.bitwise_count(hands & sort) for sort in (ACES, self._trumps)))
        possible: Ints = hands[most_alike < HAND_SIZE]
        return possible

    def _answer(self, action: Action) -> Fact:
        known = self._known
        if action.kind is ActionKind.BEAT:
            before, codes = known_points(known.mine), (FactCode.TAKES, FactCode.TAKES_ENOUGH)
        else:
            before = points(known.theirs.face_up | known.theirs.known_down)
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
