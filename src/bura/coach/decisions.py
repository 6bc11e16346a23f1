"""The judgement of one action that was played."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from bura.coach.facts import Fact
from bura.coach.hints import Choice, Hint
from bura.rules import Action, ActionKind

BLUNDER_LOSS = 0.15


class Grade(StrEnum):
    FORCED = "forced"
    BEST = "best"
    GOOD = "good"  # its loss is within the estimate's error
    MISTAKE = "mistake"
    BLUNDER = "blunder"


class MistakeKind(StrEnum):
    EARLY_CLAIM = "early_claim"
    MISSED_CLAIM = "missed_claim"
    MISSED_BEAT = "missed_beat"
    NEEDLESS_BEAT = "needless_beat"
    WRONG_BEAT = "wrong_beat"
    WRONG_DISCARD = "wrong_discard"
    WRONG_LEAD = "wrong_lead"
    MISSED_MOLODKA = "missed_molodka"
    NEEDLESS_MOLODKA = "needless_molodka"


@dataclass(frozen=True, slots=True)
class Decision:
    """An action by its index in the record, beside the hint for the view that the seat had."""

    index: int
    seat: int
    action: Action
    hint: Hint

    @property
    def best(self) -> Action:
        return self.hint.best.action

    @property
    def win_chance(self) -> float:
        return self._choice.win_chance

    @property
    def loss(self) -> float:
        return self._choice.loss

    @property
    def error(self) -> float:
        return self._choice.error

    @property
    def grade(self) -> Grade:
        if len(self.hint.choices) == 1:
            return Grade.FORCED
        if self._choice.is_mistake:
            return Grade.BLUNDER if self.loss >= BLUNDER_LOSS else Grade.MISTAKE
        return Grade.BEST if self.action == self.best else Grade.GOOD

    @property
    def mistake(self) -> MistakeKind | None:
        return mistake_kind(self.action, self.best) if self._choice.is_mistake else None

    @property
    def reasons(self) -> tuple[Fact, ...]:
        return self.hint.reasons(self.action)

    @property
    def _choice(self) -> Choice:
        return self.hint.choice(self.action)

    def to_json(self) -> dict[str, Any]:
        return {
            "index": self.index,
            "seat": self.seat,
            "action": str(self.action),
            "best": str(self.best),
            "win_chance": self.win_chance,
            "loss": self.loss,
            "error": self.error,
            "grade": str(self.grade),
            "mistake": self.mistake and str(self.mistake),
            "reasons": [fact.to_json() for fact in self.reasons],
            "choices": [choice.to_json() for choice in self.hint.choices],
        }

    @staticmethod
    def from_json(data: Mapping[str, Any]) -> "Decision":
        hint = Hint(tuple(map(Choice.from_json, data["choices"])))
        return Decision(data["index"], data["seat"], Action.parse(data["action"]), hint)


def mistake_kind(played: Action, best: Action) -> MistakeKind:
    """What it is to play one action where another was better."""
    match played.kind, best.kind:
        case ActionKind.CLAIM, _:
            return MistakeKind.EARLY_CLAIM
        case _, ActionKind.CLAIM:
            return MistakeKind.MISSED_CLAIM
        case ActionKind.MOLODKA, _:
            return MistakeKind.NEEDLESS_MOLODKA
        case _, ActionKind.MOLODKA:
            return MistakeKind.MISSED_MOLODKA
        case ActionKind.BEAT, ActionKind.BEAT:
            return MistakeKind.WRONG_BEAT
        case ActionKind.BEAT, _:
            return MistakeKind.NEEDLESS_BEAT
        case _, ActionKind.BEAT:
            return MistakeKind.MISSED_BEAT
        case ActionKind.DISCARD, _:
            return MistakeKind.WRONG_DISCARD
        case _:
            return MistakeKind.WRONG_LEAD
