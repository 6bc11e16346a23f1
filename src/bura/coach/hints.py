"""Hints: every legal action of a view, judged by that view alone."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from bura.bots.bot import require_turn
from bura.coach.estimates import DIGITS, margin, win_chances
from bura.coach.facts import Fact, FactCode
from bura.coach.reasons import Reasoner
from bura.coach.scope import cards_of
from bura.rules import Action, View


@dataclass(frozen=True, slots=True)
class Choice:
    """One legal action. `loss` is the win chance that it gives up, and `error` its 95% margin."""

    action: Action
    win_chance: float
    loss: float
    error: float
    facts: tuple[Fact, ...]

    @property
    def is_mistake(self) -> bool:
        return self.loss > self.error

    def to_json(self) -> dict[str, Any]:
        return {
            "action": str(self.action),
            "win_chance": self.win_chance,
            "loss": self.loss,
            "error": self.error,
            "is_mistake": self.is_mistake,
            "facts": [fact.to_json() for fact in self.facts],
        }

    @staticmethod
    def from_json(data: Mapping[str, Any]) -> "Choice":
        action, facts = Action.parse(data["action"]), tuple(map(Fact.from_json, data["facts"]))
        return Choice(action, data["win_chance"], data["loss"], data["error"], facts)


@dataclass(frozen=True, slots=True)
class Hint:
    """Every legal action, best first."""

    choices: tuple[Choice, ...]

    @property
    def best(self) -> Choice:
        return self.choices[0]

    def choice(self, action: Action | str) -> Choice:
        wanted = Action.parse(action) if isinstance(action, str) else action
        for choice in self.choices:
            if choice.action == wanted:
                return choice
        raise ValueError(f"'{wanted}' is not legal here")

    def reasons(self, action: Action | str | None = None) -> tuple[Fact, ...]:
        """The facts of that action and then of the best, without any that they share."""
        choice = self.best if action is None else self.choice(action)
        if choice is self.best:
            others = (fact for other in self.choices[1:] for fact in other.facts)
            return (*choice.facts, *(fact for fact in others if fact.code is FactCode.CLAIM_ODDS))
        return (
            *_unshared(choice.facts, self.best.facts),
            *_unshared(self.best.facts, choice.facts),
        )

    def to_json(self) -> dict[str, Any]:
        return {
            "best": str(self.best.action),
            "choices": [choice.to_json() for choice in self.choices],
            "reasons": [fact.to_json() for fact in self.reasons()],
        }


def hint(view: View) -> Hint:
    """Judge the view's legal actions, other than a raise, by the chance of winning the deal.

    Raises `ValueError` if it is not that seat's turn, or if a raise must be answered.
    """
    match_view, view = view, cards_of(view)
    require_turn(match_view)
    if match_view.offer:
        raise ValueError("the coach does not judge the answer to a raise")
    chances = win_chances(view)
    best = max(chances.values())
    return explained(view, chances, lambda action: margin(best, chances[action]))


def explained(
    view: View, chances: Mapping[Action, float], error_of: Callable[[Action], float]
) -> Hint:
    """Rank the actions by these chances, and add their facts."""
    ranked = sorted(chances, key=lambda action: -chances[action])
    reasoner, best = Reasoner(view, chances), ranked[0]
    choices = (
        Choice(
            action=action,
            win_chance=chances[action],
            loss=round(chances[best] - chances[action], DIGITS),
            error=0.0 if action == best else round(error_of(action), DIGITS),
            facts=reasoner.facts(action),
        )
        for action in ranked
    )
    return Hint(tuple(choices))


def _unshared(facts: Iterable[Fact], others: Iterable[Fact]) -> list[Fact]:
    said = [(other.code, other.cards) for other in others]
    return [fact for fact in facts if (fact.code, fact.cards) not in said]
