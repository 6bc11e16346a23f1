"""The review of a record: each decision judged, and the result split into luck and skill."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

from bura.coach.decisions import Decision, Grade, MistakeKind
from bura.coach.estimates import DIGITS, JUDGE
from bura.coach.hints import hint
from bura.coach.luck import measure_luck
from bura.records import Record
from bura.records.pasted import table_ending
from bura.rules import Deal

REVIEW_FORMAT = 1
UNFINISHED = "unfinished"


@dataclass(frozen=True, slots=True)
class SeatSummary:
    """One seat's game. `score` is `0.5 + luck + skill + guesses`, and with `forfeit` the result."""

    decisions: int  # those that were not forced
    loss: float
    mistakes: int
    costs: Mapping[MistakeKind, float] = field(hash=False)
    score: float  # 1, a half or 0; or the win chance where play stopped early
    luck: float  # of the deal and the draws
    skill: float  # the other seat's loss, less this one's
    guesses: float  # the rest: how choices that were made without seeing the cards turned out
    forfeit: float = 0.0  # the win chance that a resignation or a timeout gave or took

    @property
    def mean_loss(self) -> float:
        return round(self.loss / max(self.decisions, 1), DIGITS)

    def to_json(self) -> dict[str, Any]:
        costs = {str(kind): cost for kind, cost in self.costs.items()}
        return {**asdict(self), "costs": costs, "mean_loss": self.mean_loss}


@dataclass(frozen=True, slots=True)
class Review:
    """`curve` and `luck` are seat 0's with all cards up: after the deal, then after each action."""

    decisions: tuple[Decision, ...]
    curve: tuple[float, ...]
    luck: tuple[float, ...]
    ended: str  # a `Reason`, an `Ending`, or "unfinished" for a record that is cut short
    winner: int | None
    judge: str

    @property
    def seats(self) -> tuple[SeatSummary, SeatSummary]:
        return self._summary(0), self._summary(1)

    def _summary(self, seat: int) -> SeatSummary:
        chosen = [d for d in self.decisions if d.seat == seat and d.grade is not Grade.FORCED]
        costs: dict[MistakeKind, float] = {}
        for decision in chosen:
            if kind := decision.mistake:
                costs[kind] = _rounded(costs.get(kind, 0) + decision.loss)
        score = _rounded(1 - self.curve[-1] if seat else self.curve[-1])
        luck = _rounded(-sum(self.luck) if seat else sum(self.luck))
        skill = _rounded(sum(-d.loss if d.seat == seat else d.loss for d in self.decisions))
        return SeatSummary(
            decisions=len(chosen),
            loss=_rounded(sum(decision.loss for decision in chosen)),
            mistakes=sum(decision.mistake is not None for decision in chosen),
            costs=costs,
            score=score,
            luck=luck,
            skill=skill,
            guesses=_rounded(score - 0.5 - luck - skill),
            forfeit=_forfeit(seat, score, self.winner),
        )

    def to_json(self) -> dict[str, Any]:
        return {
            "format": REVIEW_FORMAT,
            "judge": self.judge,
            "ended": self.ended,
            "winner": self.winner,
            "seats": [summary.to_json() for summary in self.seats],
            "curve": list(self.curve),
            "luck": list(self.luck),
            "decisions": [decision.to_json() for decision in self.decisions],
        }

    @staticmethod
    def from_json(data: Mapping[str, Any]) -> "Review":
        if data.get("format") != REVIEW_FORMAT:
            raise ValueError(
                f"this release reads reviews of format {REVIEW_FORMAT}, not {data.get('format')!r}"
            )
        decisions = tuple(map(Decision.from_json, data["decisions"]))
        curve, luck = tuple(data["curve"]), tuple(data["luck"])
        return Review(decisions, curve, luck, data["ended"], data["winner"], data["judge"])


def review(record: Record) -> Review:
    """Review a record as far as it goes. Raises `RecordError` at an illegal action."""
    last = record.match().present.deal
    deal, decisions = Deal.from_deck(record.deck, record.rules), []
    for index, action in enumerate(record.actions):
        view = deal.view(deal.turn or 0)
        decisions.append(Decision(index, view.seat, action, hint(view)))
        deal = deal.play(action)
    curve, luck = (tuple(map(_rounded, chances)) for chances in measure_luck(last))
    return Review(tuple(decisions), curve, luck, *_ending(record, last), JUDGE)


def with_forfeits(stored: str) -> str:
    """A stored review's JSON, given each seat's `forfeit` if it was stored without."""
    data = json.loads(stored)
    for seat, summary in enumerate(data["seats"]):
        summary.setdefault("forfeit", _forfeit(seat, summary["score"], data["winner"]))
    return json.dumps(data, separators=(",", ":"))


def _forfeit(seat: int, score: float, winner: int | None) -> float:
    return 0.0 if winner is None else _rounded((winner == seat) - score)


def _ending(record: Record, deal: Deal) -> tuple[str, int | None]:
    if deal.result:
        return str(deal.result.reason), deal.result.winner
    found = table_ending(record, record.match())
    stopped = found and (found[0], found[1][0])
    return (str(stopped[0]), stopped[1]) if stopped else (UNFINISHED, None)


def _rounded(number: float) -> float:
    return round(number, DIGITS) + 0.0  # adding zero turns -0.0 into 0.0
