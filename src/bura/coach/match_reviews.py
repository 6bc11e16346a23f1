"""The review of a match: each deal's card play, judged by the chance of winning that deal."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Any, NamedTuple

from bura.coach.decisions import Decision, MistakeKind
from bura.coach.reviews import Review, SeatSummary, review_deal, rounded
from bura.coach.scope import require_known
from bura.records import Record
from bura.records.pasted import ending_of

MATCH_REVIEW_FORMAT = 2


class ReviewedDeal(NamedTuple):
    number: int
    first_action: int  # the record's index of the review's action 0
    value: int
    score: tuple[int, ...]
    review: Review

    def to_json(self) -> dict[str, Any]:
        return {**self._asdict(), "score": list(self.score), "review": self.review.to_json()}


@dataclass(frozen=True, slots=True)
class MatchReview:
    deals: tuple[ReviewedDeal, ...]
    ended: str  # as a `Review`'s, for the whole match
    winner: int | None
    judge: str

    @property
    def decisions(self) -> tuple[Decision, ...]:
        """Of every deal, each with its index in the record."""
        return tuple(
            replace(decision, index=deal.first_action + decision.index)
            for deal in self.deals
            for decision in deal.review.decisions
        )

    @property
    def seats(self) -> tuple[SeatSummary, ...]:
        """Decisions, losses and mistakes are totals. The other figures are a deal's mean."""
        by_deal = (deal.review.seats for deal in self.deals)
        return tuple(_together(summaries) for summaries in zip(*by_deal, strict=True))

    def to_json(self) -> dict[str, Any]:
        return {
            "format": MATCH_REVIEW_FORMAT,
            "judge": self.judge,
            "ended": self.ended,
            "winner": self.winner,
            "seats": [summary.to_json() for summary in self.seats],
            "deals": [deal.to_json() for deal in self.deals],
        }

    @staticmethod
    def from_json(data: Mapping[str, Any]) -> "MatchReview":
        if (found := data.get("format")) != MATCH_REVIEW_FORMAT:
            raise ValueError(f"a match's review has format {MATCH_REVIEW_FORMAT}, not {found!r}")
        deals = tuple(
            ReviewedDeal(
                **deal | {"score": tuple(deal["score"]), "review": Review.from_json(deal["review"])}
            )
            for deal in data["deals"]
        )
        return MatchReview(deals, data["ended"], data["winner"], data["judge"])


def review(record: Record) -> Review | MatchReview:
    """Review a record as far as it goes: one of Format 1 gets a `Review`.

    Raises `RecordError` at an illegal action, and `UnsupportedRules` for another game.
    """
    require_known(record.rules)
    match = record.match()
    ended, winners = ending_of(record, match)
    winner = match.rules.sole_side(winners)
    deals = tuple(
        ReviewedDeal(
            each.opening.number,
            each.opening.actions_before,
            each.value,
            each.score,
            review_deal(each, ended, winner),
        )
        for each in match.deals
    )
    first = deals[0].review
    return first if record.format == 1 else MatchReview(deals, ended, winner, first.judge)


def _together(deals: tuple[SeatSummary, ...]) -> SeatSummary:
    costs: dict[MistakeKind, float] = {}
    for deal in deals:
        for kind, cost in deal.costs.items():
            costs[kind] = rounded(costs.get(kind, 0) + cost)
    means = {
        name: rounded(fmean(getattr(deal, name) for deal in deals))
        for name in ("score", "luck", "skill", "guesses", "forfeit")
    }
    return SeatSummary(
        decisions=sum(deal.decisions for deal in deals),
        loss=rounded(sum(deal.loss for deal in deals)),
        mistakes=sum(deal.mistakes for deal in deals),
        costs=costs,
        **means,
    )
