"""The judgement of one action that was played."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

from bura.coach.facts import Fact
from bura.coach.hints import Choice, Hint, Part
from bura.coach.stakes import DIGITS, Stakes, in_swings
from bura.rules import Action, ActionKind

BLUNDER_LOSS = 0.15  # of the deal's swing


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
    MISSED_RAISE = "missed_raise"
    WRONG_RAISE = "wrong_raise"
    WRONG_ACCEPT = "wrong_accept"
    WRONG_FOLD = "wrong_fold"
    MISSED_COUNTER_RAISE = "missed_counter_raise"
    WRONG_COUNTER_RAISE = "wrong_counter_raise"


class Fault(NamedTuple):
    """One mistake. An action has two if it is a wrong card where a raise was due."""

    kind: MistakeKind
    grade: Grade
    better: Action
    loss: float
    error: float

    def to_json(self) -> dict[str, Any]:
        named = {"kind": str(self.kind), "grade": str(self.grade), "better": str(self.better)}
        return self._asdict() | named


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
    def scaled_loss(self) -> float:
        """In swings, so that it compares with a loss in a single deal."""
        return round(in_swings(self.loss, self.hint.swing), DIGITS)

    @property
    def faults(self) -> tuple[Fault, ...]:
        """The most costly first."""
        parts = self._choice.parts or (Part(self.best, self.loss, self.error),)
        faults = (
            Fault(
                mistake_kind(self.action, part.better),
                Grade.BLUNDER if part.loss >= BLUNDER_LOSS * self.hint.swing else Grade.MISTAKE,
                *part,
            )
            for part in parts
            if part.loss > part.error
        )
        return tuple(sorted(faults, key=lambda fault: -fault.loss))

    @property
    def grade(self) -> Grade:
        if len(self.hint.choices) == 1:
            return Grade.FORCED
        if faults := self.faults:
            return faults[0].grade
        return Grade.BEST if self.action == self.best else Grade.GOOD

    @property
    def mistake(self) -> MistakeKind | None:
        return next((fault.kind for fault in self.faults), None)

    @property
    def reasons(self) -> tuple[Fact, ...]:
        return self.hint.reasons(self.action)

    @property
    def _choice(self) -> Choice:
        return self.hint.choice(self.action)

    def to_json(self) -> dict[str, Any]:
        data: dict[str, Any] = {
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
        if self.hint.stakes:
            data["stakes"], data["scaled_loss"] = self.hint.stakes.to_json(), self.scaled_loss
            data["faults"] = [fault.to_json() for fault in self.faults]
        return data

    @staticmethod
    def from_json(data: Mapping[str, Any]) -> "Decision":
        stakes = Stakes.from_json(data["stakes"]) if "stakes" in data else None
        hint = Hint(tuple(map(Choice.from_json, data["choices"])), stakes)
        return Decision(data["index"], data["seat"], Action.parse(data["action"]), hint)


def mistake_kind(played: Action, best: Action) -> MistakeKind:
    """What it is to play one action where another was better."""
    match played.kind, best.kind:
        case ActionKind.RAISE, ActionKind.ACCEPT | ActionKind.FOLD:
            return MistakeKind.WRONG_COUNTER_RAISE
        case ActionKind.ACCEPT | ActionKind.FOLD, ActionKind.RAISE:
            return MistakeKind.MISSED_COUNTER_RAISE
        case ActionKind.RAISE, _:
            return MistakeKind.WRONG_RAISE
        case _, ActionKind.RAISE:
            return MistakeKind.MISSED_RAISE
        case ActionKind.ACCEPT, _:
            return MistakeKind.WRONG_ACCEPT
        case ActionKind.FOLD, _:
            return MistakeKind.WRONG_FOLD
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
