"""A seat's summary: its mistakes, and its side's result split into luck and skill."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from statistics import fmean
from typing import Any, NamedTuple

from bura.coach.decisions import Decision, Grade, MistakeKind
from bura.coach.stakes import DIGITS, in_swings

MATCH_DIGITS = 6  # a deal of a long match moves the chances little


class Course(NamedTuple):
    """One side's win chance with all cards up, and its luck: after the deal, then each action."""

    start: float  # before the deal
    curve: tuple[float, ...]
    luck: tuple[float, ...]
    forfeit: float

    def to_json(self) -> dict[str, Any]:
        return {**self._asdict(), "curve": list(self.curve), "luck": list(self.luck)}

    @staticmethod
    def from_json(data: Mapping[str, Any]) -> "Course":
        return Course(data["start"], tuple(data["curve"]), tuple(data["luck"]), data["forfeit"])


@dataclass(frozen=True, slots=True)
class SeatSummary:
    """One seat's game. `score` is `start + luck + skill + guesses`, and with `forfeit` the result.

    The first four are the seat's own, in swings. The rest are its side's, in win chance.
    """

    decisions: int  # those that were not forced
    loss: float
    mistakes: int
    costs: Mapping[MistakeKind, float] = field(hash=False)
    score: float  # its share of the win; or the win chance where play stopped
    luck: float  # of the deal and the draws
    skill: float  # what the other sides' losses gave it, less its own
    guesses: float  # the rest: how choices that were made without seeing the cards turned out
    forfeit: float = 0.0  # the win chance that a resignation or a timeout gave or took
    start: float = 0.5

    @property
    def mean_loss(self) -> float:
        return round(self.loss / max(self.decisions, 1), DIGITS)

    def to_json(self) -> dict[str, Any]:
        """Without `start`, which format 1 does not have."""
        costs = {str(kind): cost for kind, cost in self.costs.items()}
        figures = {name: value for name, value in asdict(self).items() if name != "start"}
        return {**figures, "costs": costs, "mean_loss": self.mean_loss}


def summarise(
    seat: int, decisions: Sequence[Decision], courses: Sequence[Course], digits: int
) -> SeatSummary:
    """For one deal."""
    chosen = [each for each in decisions if each.seat == seat and each.grade is not Grade.FORCED]
    faults = [(fault, each.hint.swing) for each in chosen for fault in each.faults]
    costs: dict[MistakeKind, float] = {}
    for fault, swing in faults:
        costs[fault.kind] = rounded(costs.get(fault.kind, 0) + in_swings(fault.loss, swing))
    side = seat % len(courses)
    course = courses[side]
    score, luck = rounded(course.curve[-1], digits), rounded(sum(course.luck), digits)
    skill = rounded(sum(_gain(side, decision, courses) for decision in decisions), digits)
    return SeatSummary(
        decisions=len(chosen),
        loss=rounded(sum(decision.scaled_loss for decision in chosen)),
        mistakes=len(faults),
        costs=costs,
        score=score,
        luck=luck,
        skill=skill,
        guesses=rounded(score - course.start - luck - skill, digits),
        forfeit=course.forfeit,
        start=course.start,
    )


def together(deals: Sequence[SeatSummary], *, is_one_course: bool) -> SeatSummary:
    """For a match. Deals that were each judged as a game of their own are averaged instead."""
    costs: dict[MistakeKind, float] = {}
    for deal in deals:
        for kind, cost in deal.costs.items():
            costs[kind] = rounded(costs.get(kind, 0) + cost)
    columns = {
        name: [getattr(deal, name) for deal in deals]
        for name in ("score", "luck", "skill", "guesses", "forfeit")
    }
    if is_one_course:
        figures = {name: rounded(sum(column), MATCH_DIGITS) for name, column in columns.items()}
        figures["score"] = deals[-1].score
    else:
        figures = {name: rounded(fmean(column)) for name, column in columns.items()}
    return SeatSummary(
        decisions=sum(deal.decisions for deal in deals),
        loss=rounded(sum(deal.loss for deal in deals)),
        mistakes=sum(deal.mistakes for deal in deals),
        costs=costs,
        start=deals[0].start,
        **figures,
    )


def rounded(number: float, digits: int = DIGITS) -> float:
    return round(number, digits) + 0.0  # adding zero turns -0.0 into 0.0


def _gain(side: int, decision: Decision, courses: Sequence[Course]) -> float:
    """What one side loses, the others share in proportion to their chances at the time."""
    loser = decision.seat % len(courses)
    if side == loser:
        return -decision.loss
    others = [each.curve[decision.index] for other, each in enumerate(courses) if other != loser]
    share = courses[side].curve[decision.index] / sum(others) if any(others) else 1 / len(others)
    return decision.loss * share
