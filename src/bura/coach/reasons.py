"""Working out the facts of a play or a claim from a view."""

from collections.abc import Iterator
from functools import cached_property

from bura.bots.v2.score import HALF
from bura.coach.facts import Fact, FactCode
from bura.coach.hands import PossibleHands
from bura.coach.stakes import DIGITS
from bura.coach.tracker import laid_cards, my_pile
from bura.kernel.bits import ACES, count, is_one_suit, points, suit_of, to_bits, to_cards
from bura.kernel.sight import Pile, Sight, holder_of, known_points, side_of, tally
from bura.rules import Action, ActionKind


class Reasoner:
    """Facts about the legal actions of one sight, other than calls."""

    def __init__(self, sight: Sight, claim_chances: dict[str, float]) -> None:
        """`claim_chances` has `true`, and in a single deal of `standard` also `play_on`."""
        self._sight, self._game, self._claim_chances = sight, sight.game, claim_chances
        self._known = tally(sight)
        self._trumps = suit_of(sight.trump_card)
        self._to_answer = [x for x in range(1, sight.game.seats) if not sight.trick.played >> x & 1]

    def facts(self, action: Action) -> tuple[Fact, ...]:
        match action.kind:
            case ActionKind.CLAIM:
                return (self._claim(action),)
            case ActionKind.PASS:
                return (Fact(FactCode.PASS_DRAWS, action),)
            case ActionKind.MOLODKA:
                hand, returned = self._sight.hand, laid_cards(self._sight)
                cards = {"cards": to_cards(hand), "returned": to_cards(returned)}
                return Fact(FactCode.MOLODKA, action, cards=cards), self._lead(action, hand)
            case ActionKind.LEAD:
                return self._lead(action, to_bits(action.cards)), *self._what_is_kept(action)
            case ActionKind.BEAT:
                return *self._beat(action), *self._what_is_kept(action)
            case _:
                return *self._discard(action), *self._what_is_kept(action)

    def _claim(self, action: Action) -> Fact:
        pile = my_pile(self._sight)
        if pile.settled_claim == 1:
            return Fact(FactCode.CLAIM_SURE, action, {"points": pile.least})
        if pile.settled_claim == 0:
            numbers = {"points": pile.points, "most": pile.most}
            return Fact(FactCode.CLAIM_IMPOSSIBLE, action, numbers)
        code = FactCode.CLAIM_ODDS if "play_on" in self._claim_chances else FactCode.CLAIM_CHANCE
        numbers = {"points": pile.points, "face_down": pile.face_down}
        return Fact(code, action, numbers, self._claim_chances)

    def _lead(self, action: Action, lead: int) -> Fact:
        numbers, cards = {"points": points(lead)}, {"cards": to_cards(lead)}
        if beaten := self._risk(lead, list(self._opponents)):
            return Fact(
                FactCode.LEAD_RISK, action, numbers, {"beaten": round(beaten, DIGITS)}, cards
            )
        return Fact(FactCode.LEAD_SAFE, action, numbers, cards=cards)

    @cached_property
    def _opponents(self) -> dict[int, PossibleHands]:
        seats = (seat for seat in range(self._game.seats) if side_of(self._game, seat))
        return {seat: PossibleHands(self._sight, self._known, seat) for seat in seats}

    def _risk(self, cards: int, seats: list[int]) -> float:
        """For whichever of the opponents among those seats is likeliest to beat the cards."""
        hands = (self._opponents[seat] for seat in seats if seat in self._opponents)
        return max((each.share_that_beat(cards) for each in hands), default=0)

    def _beat(self, action: Action) -> Iterator[Fact]:
        played, cards = to_bits(action.cards), {"cards": action.cards}
        numbers = {"points": points(laid_cards(self._sight) | played)}
        if not self._to_answer:
            yield from self._taken(action, 0, FactCode.TAKES)
        elif beaten := self._risk(played, self._to_answer):
            chances = {"beaten": round(beaten, DIGITS)}
            yield Fact(FactCode.HOLDS_RISK, action, numbers, chances, cards)
        else:
            yield Fact(FactCode.HOLDS_SAFE, action, numbers, cards=cards)
        if side_of(self._game, holder_of(self._sight)) == 0:
            yield Fact(FactCode.BEATS_PARTNER, action)

    def _discard(self, action: Action) -> Iterator[Fact]:
        side = side_of(self._game, holder_of(self._sight))
        if self._to_answer:
            code = FactCode.ADDS_TO_HOLDER if side else FactCode.ADDS_TO_PARTNER
            numbers = {"points": points(to_bits(action.cards))}
            yield Fact(code, action, numbers, cards={"cards": action.cards})
        elif self._game.seats == 2:
            yield from self._taken(action, side, FactCode.GIVES)
        else:
            code = FactCode.GIVES_HOLDER if side else FactCode.GIVES_PARTNER
            yield from self._taken(action, side, code)

    def _taken(self, action: Action, side: int, code: FactCode) -> Iterator[Fact]:
        """The action ends the trick, and that side takes it."""
        game, pile = self._game, (self._known.mine, self._known.theirs, self._known.third)[side]
        gain = points(laid_cards(self._sight) | to_bits(action.cards))
        total = known_points(pile) + gain
        if game.has_claim and total >= game.target:
            code = FactCode.GIVES_ENOUGH if side else FactCode.TAKES_ENOUGH
        yield Fact(code, action, {"points": gain, "total": total}, cards={"cards": action.cards})
        if not game.has_claim and (passed := self._threshold(pile, total)):
            is_target = passed[0] is FactCode.REACHES_TARGET
            yield Fact(passed[side > 0], action, {"target": game.target} if is_target else {})

    def _threshold(self, pile: Pile, total: int) -> tuple[FactCode, FactCode] | None:
        """The highest that the pile passes: its code for the seat's own side, and for another."""
        before = known_points(pile)
        if before <= HALF < total:
            return FactCode.WINS_DEAL, FactCode.LOSES_DEAL
        if self._game.scores_penalties and before < self._game.target <= total:
            return FactCode.REACHES_TARGET, FactCode.GIVES_TARGET
        if self._game.scores_penalties and not pile.face_up:
            return FactCode.FIRST_TRICK, FactCode.GIVES_FIRST_TRICK
        return None

    def _what_is_kept(self, action: Action) -> Iterator[Fact]:
        game, played = self._game, to_bits(action.cards)
        kept = self._sight.hand ^ played
        if spent := played & self._trumps:
            yield Fact(FactCode.SPENDS_TRUMPS, action, cards={"cards": to_cards(spent)})
        if count(kept) < 2:
            return
        cards = {"cards": to_cards(kept)}
        if game.has_bura and (chance := self._completion(kept, self._trumps)):
            yield Fact(FactCode.KEEPS_TRUMPS, action, chances={"bura": chance}, cards=cards)
        elif game.has_moscow and (chance := self._completion(kept, ACES)):
            yield Fact(FactCode.KEEPS_ACES, action, chances={"moscow": chance}, cards=cards)
        elif is_one_suit(kept):
            yield Fact(FactCode.KEEPS_SUIT, action, {"points": points(kept)}, cards=cards)

    def _completion(self, kept: int, wanted: int) -> float:
        """The chance that the next card makes a whole hand of wanted ones, while it is unseen."""
        game, unseen = self._game, self._known.unseen
        if kept & ~wanted or count(kept) != game.hand_size - 1 or self._sight.stock <= game.seats:
            return 0
        return round(count(unseen & wanted) / count(unseen), DIGITS)
