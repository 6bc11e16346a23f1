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


def mark(sentence: str) -> str:
    """For the site's catalogues."""
    return sentence


# They name no player, so that they serve for either seat. `points` is filled in with its unit.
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
            **{name: percent(chance) for name, chance in self.chances.items()},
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


def percent(chance: float) -> str:
    """A whole percentage, which is 0% or 100% only for what is certain."""
    whole = round(100 * chance)
    return f"{whole if chance in (0, 1) else min(max(whole, 1), 99)}%"
