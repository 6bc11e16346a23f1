"""The review of a match: one deal after another, judged by the chance of winning the whole."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from bura.coach.decisions import Decision
from bura.coach.reviews import (
    MATCH_REVIEW_FORMAT,
    Review,
    review_match_deal,
    review_single_deal,
    seats_json,
)
from bura.coach.scope import require_known
from bura.coach.summaries import MATCH_DIGITS, SeatSummary, rounded, together
from bura.records import Record
from bura.records.pasted import ending_of
from bura.rules import Match

_DEAL_BY_DEAL_FORMAT = 2  # each deal judged as a game of its own, without its raises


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
    winner: int | None  # the side that won, unless sides shared the win
    judge: str

    @property
    def format(self) -> int:
        return MATCH_REVIEW_FORMAT if self.deals[0].review.sides else _DEAL_BY_DEAL_FORMAT

    @property
    def decisions(self) -> tuple[Decision, ...]:
        """Of every deal, each with its index in the record."""
        return tuple(
            replace(decision, index=deal.first_action + decision.index)
            for deal in self.deals
            for decision in deal.review.decisions
        )

    @property
    def curve(self) -> tuple[float, ...]:
        """Side 0's, after each deck and each action of the record."""
        return tuple(chance for deal in self.deals for chance in deal.review.curve)

    @property
    def luck(self) -> tuple[float, ...]:
        return tuple(luck for deal in self.deals for luck in deal.review.luck)

    @property
    def seats(self) -> tuple[SeatSummary, ...]:
        """Totals. In format 2, the score and its parts are a deal's mean instead."""
        by_seat = zip(*(deal.review.seats for deal in self.deals), strict=True)
        is_one_course = self.format == MATCH_REVIEW_FORMAT
        return tuple(together(summaries, is_one_course=is_one_course) for summaries in by_seat)

    def to_json(self) -> dict[str, Any]:
        is_one_course = self.format == MATCH_REVIEW_FORMAT
        return {
            "format": self.format,
            "judge": self.judge,
            "ended": self.ended,
            "winner": self.winner,
            "seats": seats_json(self.seats, has_start=is_one_course),
            **({"curve": list(self.curve), "luck": list(self.luck)} if is_one_course else {}),
            "deals": [deal.to_json() for deal in self.deals],
        }

    @staticmethod
    def from_json(data: Mapping[str, Any]) -> "MatchReview":
        if (found := data.get("format")) not in (_DEAL_BY_DEAL_FORMAT, MATCH_REVIEW_FORMAT):
            known = f"{_DEAL_BY_DEAL_FORMAT} or {MATCH_REVIEW_FORMAT}"
            raise ValueError(f"a match's review has format {known}, not {found!r}")
        deals = tuple(
            ReviewedDeal(
                **deal | {"score": tuple(deal["score"]), "review": Review.from_json(deal["review"])}
            )
            for deal in data["deals"]
        )
        return MatchReview(deals, data["ended"], data["winner"], data["judge"])


def review(record: Record) -> Review | MatchReview:
    """Review a record as far as it goes: one of Format 1 gets a `Review`.

    Raises `RecordError` at an illegal action, and `UnsupportedRules` for an unknown game.
    """
    require_known(record.rules)
    match = record.match()
    ended, winners = ending_of(record, match)
    winner = match.rules.sole_side(winners)
    if match.rules.is_classic:
        reviews = [review_single_deal(match.present, ended, winner)]
    else:
        reviews = list(_review_deals(match, ended, winners))
    if record.format == 1:
        return reviews[0]
    deals = tuple(
        ReviewedDeal(each.opening.number, each.opening.actions_before, each.value, each.score, one)
        for each, one in zip(match.deals, reviews, strict=True)
    )
    return MatchReview(deals, ended, winner, reviews[0].judge)


def _review_deals(match: Match, ended: str, winners: tuple[int, ...]) -> Iterator[Review]:
    """Each deal starts from the chances that the last one left."""
    rules, sides = match.rules, range(match.rules.sides)
    winning = set(map(rules.side_of, winners))
    shares = [(side in winning) / len(winning) for side in sides] if winning else None
    before = [rounded(1 / rules.sides, MATCH_DIGITS)] * rules.sides
    for played in match.deals:
        final = shares if played is match.present else None
        reviewed = review_match_deal(played, before, ended, rules.sole_side(winners), final)
        before = [course.curve[-1] for course in reviewed.sides]
        yield reviewed
