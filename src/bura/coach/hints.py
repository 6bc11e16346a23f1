"""Hints: every legal action of a view, judged by that view alone."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from bura.bots.bot import require_turn
from bura.coach.call_reasons import call_facts
from bura.coach.estimates import CLAIM_ACTION, margin, win_chances
from bura.coach.facts import Fact, FactCode
from bura.coach.match_estimates import MatchEstimate
from bura.coach.reasons import Reasoner
from bura.coach.scope import require_known
from bura.coach.stakes import DIGITS, Stakes, digits_for
from bura.kernel.sight import to_sight
from bura.rules import Action, View
from bura.rules.actions import CALLS
from bura.rules.raising import RAISE

# Said of another action, these still explain the best one.
_ALWAYS_SAID = (FactCode.CLAIM_ODDS, FactCode.CLAIM_CHANCE, FactCode.TAKE_POINT)


class Part(NamedTuple):
    """A part of a loss: what is given up against that better action."""

    better: Action
    loss: float
    error: float

    def to_json(self) -> dict[str, Any]:
        return {**self._asdict(), "better": str(self.better)}


@dataclass(frozen=True, slots=True)
class Choice:
    """One legal action. `loss` is the win chance that it gives up, and `error` its 95% margin.

    Where a raise is best, a second-rate card gives up two things. `parts` then has the raise
    against the best card, and that card against this one, and they add up to the whole.
    """

    action: Action
    win_chance: float
    loss: float
    error: float
    facts: tuple[Fact, ...]
    parts: tuple[Part, ...] = ()

    @property
    def is_mistake(self) -> bool:
        return any(part.loss > part.error for part in self.parts) or self.loss > self.error

    def to_json(self) -> dict[str, Any]:
        return {
            "action": str(self.action),
            "win_chance": self.win_chance,
            "loss": self.loss,
            "error": self.error,
            "is_mistake": self.is_mistake,
            "facts": [fact.to_json() for fact in self.facts],
            **({"parts": [part.to_json() for part in self.parts]} if self.parts else {}),
        }

    @staticmethod
    def from_json(data: Mapping[str, Any]) -> "Choice":
        action, facts = Action.parse(data["action"]), tuple(map(Fact.from_json, data["facts"]))
        parts = (
            Part(Action.parse(x["better"]), x["loss"], x["error"]) for x in data.get("parts", ())
        )
        return Choice(action, data["win_chance"], data["loss"], data["error"], facts, tuple(parts))


@dataclass(frozen=True, slots=True)
class Hint:
    """Every legal action, best first. With `stakes`, the chances are of winning the match."""

    choices: tuple[Choice, ...]
    stakes: Stakes | None = None  # None in a single deal of `standard`

    @property
    def best(self) -> Choice:
        return self.choices[0]

    @property
    def swing(self) -> float:
        """How much of the win chance hangs on this deal."""
        return self.stakes.swing if self.stakes else 1.0

    @property
    def decimals(self) -> int:
        """How many a percentage needs, to tell the actions apart as in a single deal."""
        return max(digits_for(self.swing) - DIGITS, 1) if self.stakes else 0

    def choice(self, action: Action | str) -> Choice:
        wanted = Action.parse(action) if isinstance(action, str) else action
        for choice in self.choices:
            if choice.action == wanted:
                return choice
        raise ValueError(f"'{wanted}' is not legal here")

    def reasons(self, action: Action | str | None = None) -> tuple[Fact, ...]:
        """The facts of that action and then of what was better, without any that they share."""
        choice = self.best if action is None else self.choice(action)
        if choice is self.best:
            others = (fact for other in self.choices[1:] for fact in other.facts)
            return (*choice.facts, *(fact for fact in others if fact.code in _ALWAYS_SAID))
        betters = [self.choice(part.better) for part in reversed(choice.parts)] or [self.best]
        facts = [fact for better in betters for fact in better.facts]
        return (*_unshared(choice.facts, facts), *_unshared(facts, choice.facts))

    def to_json(self) -> dict[str, Any]:
        return {
            "best": str(self.best.action),
            "choices": [choice.to_json() for choice in self.choices],
            "reasons": [fact.to_json() for fact in self.reasons()],
            **({"stakes": self.stakes.to_json()} if self.stakes else {}),
        }


def hint(view: View) -> Hint:
    """Judge the view's legal actions, calls included, by the chance of winning the match.

    Raises `ValueError` if it is not that seat's turn, and `UnsupportedRules` for an unknown game.
    """
    require_known(view.rules)
    require_turn(view)
    if view.rules.is_classic:
        chances = win_chances(view)
        return explained(view, chances, lambda best, other: margin(chances[best], chances[other]))
    estimate = MatchEstimate(view)
    return explained(view, estimate.chances, estimate.margin, estimate)


def explained(
    view: View,
    chances: Mapping[Action, float],
    margin_of: Callable[[Action, Action], float],
    estimate: MatchEstimate | None = None,
) -> Hint:
    """Rank the actions by these chances, and add their facts. A match needs its `estimate`."""
    ranked = sorted(chances, key=lambda action: -chances[action])
    sight, stakes = to_sight(view), estimate.stakes(chances) if estimate else None
    reasoner = Reasoner(sight, _claim_chances(chances, estimate))
    digits = digits_for(stakes.swing if stakes else 1)

    def part(better: Action, worse: Action) -> Part:
        error = 0.0 if worse == better else margin_of(better, worse)
        return Part(better, round(chances[better] - chances[worse], digits), round(error, digits))

    def choice(action: Action) -> Choice:
        if stakes and action.kind in CALLS:
            facts = call_facts(action, chances[action], sight, stakes)
        else:
            facts = reasoner.facts(action)
        if ranked[0] != RAISE or action in ranked[:2]:
            _, loss, error = part(ranked[0], action)
            return Choice(action, chances[action], loss, error, facts)
        first, second = part(RAISE, ranked[1]), part(ranked[1], action)
        loss, error = (
            round(first.loss + second.loss, digits),
            round(first.error + second.error, digits),
        )
        return Choice(action, chances[action], loss, error, facts, (first, second))

    return Hint(tuple(map(choice, ranked)), stakes)


def _claim_chances(
    chances: Mapping[Action, float], estimate: MatchEstimate | None
) -> dict[str, float]:
    if CLAIM_ACTION not in chances:
        return {}
    if estimate:
        return {"true": estimate.truth_of_claim(chances[CLAIM_ACTION])}
    play_on = max(chance for action, chance in chances.items() if action != CLAIM_ACTION)
    return {"true": chances[CLAIM_ACTION], "play_on": play_on}


def _unshared(facts: Iterable[Fact], others: Iterable[Fact]) -> list[Fact]:
    said = [(other.code, other.numbers, other.cards) for other in others]
    return [fact for fact in facts if (fact.code, fact.numbers, fact.cards) not in said]
