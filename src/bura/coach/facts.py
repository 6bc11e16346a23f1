"""A reason is a fact: a code with its numbers and cards, which any language can put into words."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from bura.rules import Action
from bura.rules.cards import Cards, format_cards, parse_cards


class FactCode(StrEnum):
    CLAIM_SURE = "claim_sure"
    CLAIM_IMPOSSIBLE = "claim_impossible"
    CLAIM_ODDS = "claim_odds"
    LEAD_RISK = "lead_risk"
    LEAD_SAFE = "lead_safe"
    TAKES = "takes"
    TAKES_ENOUGH = "takes_enough"
    GIVES = "gives"
    GIVES_ENOUGH = "gives_enough"
    MOLODKA = "molodka"
    SPENDS_TRUMPS = "spends_trumps"
    KEEPS_TRUMPS = "keeps_trumps"
    KEEPS_ACES = "keeps_aces"
    KEEPS_SUIT = "keeps_suit"
    PASS_DRAWS = "pass_draws"
    # A single deal of `standard` has none of the rest. These are about matches and raises.
    CLAIM_CHANCE = "claim_chance"
    DEAL_CHANCE = "deal_chance"
    RAISE_OUTCOMES = "raise_outcomes"
    RAISE_FOLDED = "raise_folded"
    RAISE_TAKE_POINT = "raise_take_point"
    RAISE_IS_FREE = "raise_is_free"
    TAKE_POINT = "take_point"
    OWNS_RAISE = "owns_raise"
    SCORES_AFTER = "scores_after"
    WIN_ENDS_MATCH = "win_ends_match"
    LOSS_ENDS_MATCH = "loss_ends_match"
    FOLD_SCORE = "fold_score"
    FOLD_BRINGS_CRAWFORD = "fold_brings_crawford"
    # And these are about the other games' tricks.
    HOLDS_RISK = "holds_risk"
    HOLDS_SAFE = "holds_safe"
    BEATS_PARTNER = "beats_partner"
    GIVES_PARTNER = "gives_partner"
    GIVES_HOLDER = "gives_holder"
    ADDS_TO_PARTNER = "adds_to_partner"
    ADDS_TO_HOLDER = "adds_to_holder"
    WINS_DEAL = "wins_deal"
    LOSES_DEAL = "loses_deal"
    REACHES_TARGET = "reaches_target"
    GIVES_TARGET = "gives_target"
    FIRST_TRICK = "first_trick"
    GIVES_FIRST_TRICK = "gives_first_trick"


def mark(sentence: str) -> str:
    """For the site's catalogues."""
    return sentence


# They name no player, so that they serve for either seat. `points` is filled in with its unit.
# A score has the acting side's first. A chance whose name begins with `match` shows a decimal.
SENTENCES = {
    FactCode.CLAIM_SURE: mark("With {points} for certain, the claim cannot fail."),
    FactCode.CLAIM_IMPOSSIBLE: mark("The pile holds {most} at the most, so the claim must fail."),
    FactCode.CLAIM_ODDS: mark(
        "With {points} for certain and {face_down} face down, "
        "the claim is true {true} of the time. Playing on wins {play_on}."
    ),
    FactCode.LEAD_RISK: mark("It risks {points}, and {beaten} of possible hands can beat it."),
    FactCode.LEAD_SAFE: mark("No possible hand can beat it."),
    FactCode.TAKES: mark("It takes {points}, making {total}."),
    FactCode.TAKES_ENOUGH: mark("It takes {points}, making {total}: enough to claim."),
    FactCode.GIVES: mark("It gives the leader {points}, making at least {total}."),
    FactCode.GIVES_ENOUGH: mark(
        "It gives the leader {points}, making at least {total}: enough to claim."
    ),
    FactCode.MOLODKA: mark("It sends {returned} back and leads {cards}."),
    FactCode.SPENDS_TRUMPS: mark("It spends trumps: {cards}."),
    FactCode.KEEPS_TRUMPS: mark(
        "It keeps {cards}, and the next card makes Bura {bura} of the time."
    ),
    FactCode.KEEPS_ACES: mark(
        "It keeps {cards}, and the next card makes Moscow {moscow} of the time."
    ),
    FactCode.KEEPS_SUIT: mark("It keeps {cards} to lead together."),
    FactCode.PASS_DRAWS: mark("It ends the deal in a draw."),
    FactCode.CLAIM_CHANCE: mark(
        "With {points} for certain and {face_down} face down, the claim is true {true} of the time."
    ),
    FactCode.DEAL_CHANCE: mark("Played out, this deal is won {deal} of the time."),
    FactCode.RAISE_OUTCOMES: mark(
        "The match is won {match_no_raise} of the time with no raise, "
        "{match_accepted} if it is accepted, and {match_folded} after a fold."
    ),
    FactCode.RAISE_FOLDED: mark(
        "The match is won {match_no_raise} of the time with no raise, "
        "and {match_folded} after a fold."
    ),
    FactCode.RAISE_TAKE_POINT: mark(
        "To accept, the other side needs to win the deal {take_point} of the time."
    ),
    FactCode.RAISE_IS_FREE: mark(
        "Losing this deal loses the match anyway, so a raise risks nothing."
    ),
    FactCode.TAKE_POINT: mark(
        "Accepting needs the deal won {take_point} of the time, and played out it is won {deal}."
    ),
    FactCode.OWNS_RAISE: mark("Only the side that accepts may raise next."),
    FactCode.SCORES_AFTER: mark(
        "At {value}, a win makes the score {mine_won}-{theirs}, and a loss {mine}-{theirs_won}."
    ),
    FactCode.WIN_ENDS_MATCH: mark("Winning the deal at {value} wins the match."),
    FactCode.LOSS_ENDS_MATCH: mark("Losing the deal at {value} loses the match."),
    FactCode.FOLD_SCORE: mark(
        "It makes the score {mine}-{theirs}, from which the match is won {match} of the time."
    ),
    FactCode.FOLD_BRINGS_CRAWFORD: mark("The next deal is then the Crawford deal, with no raises."),
    FactCode.HOLDS_RISK: mark(
        "It holds {points} so far, and {beaten} of possible hands can beat it."
    ),
    FactCode.HOLDS_SAFE: mark("It holds {points}, and no opponent can beat it."),
    FactCode.BEATS_PARTNER: mark("It beats the partner's own cards."),
    FactCode.GIVES_PARTNER: mark("The partner takes {points}, making at least {total}."),
    FactCode.GIVES_HOLDER: mark("An opponent takes {points}, making at least {total}."),
    FactCode.ADDS_TO_PARTNER: mark("It adds {points} to a trick that the partner holds so far."),
    FactCode.ADDS_TO_HOLDER: mark("It adds {points} to a trick that an opponent holds so far."),
    FactCode.WINS_DEAL: mark("That wins the deal."),
    FactCode.LOSES_DEAL: mark("That loses the deal."),
    FactCode.REACHES_TARGET: mark("That reaches {target}, so a loss costs the least penalty."),
    FactCode.GIVES_TARGET: mark(
        "That brings them to {target}, so their loss costs the least penalty."
    ),
    FactCode.FIRST_TRICK: mark("A first trick avoids the heaviest penalty."),
    FactCode.GIVES_FIRST_TRICK: mark("A first trick spares them the heaviest penalty."),
}


@dataclass(frozen=True, slots=True)
class Fact:
    """Something true of one action, computed from a view. `str(fact)` says it in English."""

    code: FactCode
    action: Action
    numbers: Mapping[str, int] = field(default_factory=dict, hash=False)
    chances: Mapping[str, float] = field(default_factory=dict, hash=False)
    cards: Mapping[str, Cards] = field(default_factory=dict, hash=False)

    def __str__(self) -> str:
        return SENTENCES[self.code].format(
            **{**self.numbers, "points": f"{self.numbers.get('points')} points"},
            **{
                name: percent(chance, decimals=int(name.startswith("match")))
                for name, chance in self.chances.items()
            },
            **{name: format_cards(cards) for name, cards in self.cards.items()},
        )

    def to_json(self) -> dict[str, Any]:
        return {
            "code": str(self.code),
            "action": str(self.action),
            "numbers": dict(self.numbers),
            "chances": dict(self.chances),
            "cards": {name: list(map(str, cards)) for name, cards in self.cards.items()},
        }

    @staticmethod
    def from_json(data: Mapping[str, Any]) -> "Fact":
        cards = {name: parse_cards(" ".join(names)) for name, names in data["cards"].items()}
        code, action = FactCode(data["code"]), Action.parse(data["action"])
        return Fact(code, action, data["numbers"], data["chances"], cards)


def percent(chance: float, decimals: int = 0) -> str:
    """A percentage, which is 0% or 100% only for what is certain."""
    if chance in (0, 1):
        return f"{round(100 * chance)}%"
    step = 10**-decimals
    return f"{min(max(round(100 * chance, decimals), step), 100 - step):.{decimals}f}%"
