"""The review of a deal: each decision judged, beside the course that the win chances took."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from msgspec import json

from bura.coach.decisions import Decision
from bura.coach.hints import hint
from bura.coach.luck import measure_luck, measure_match_luck
from bura.coach.scope import JUDGE, MATCH_JUDGE
from bura.coach.stakes import DIGITS
from bura.coach.summaries import MATCH_DIGITS, Course, SeatSummary, rounded, summarise
from bura.rules.match import MatchDeal, resume

REVIEW_FORMAT = 1
MATCH_REVIEW_FORMAT = 3  # of a match, and of each deal in it


@dataclass(frozen=True, slots=True)
class Review:
    """`curve` and `luck` are seat 0's with all cards up: after the deal, then after each action."""

    decisions: tuple[Decision, ...]
    curve: tuple[float, ...]
    luck: tuple[float, ...]
    ended: str  # a `Reason`, an `Ending`, or "unfinished" for a record that is cut short
    winner: int | None
    judge: str
    sides: tuple[Course, ...] = ()  # each side's course in the match; none in format 1
    seat_count: int = 2

    @property
    def seats(self) -> tuple[SeatSummary, ...]:
        courses, digits = (self.sides, MATCH_DIGITS) if self.sides else (self._mirrored(), DIGITS)
        seats = range(self.seat_count)
        return tuple(summarise(seat, self.decisions, courses, digits) for seat in seats)

    def _mirrored(self) -> tuple[Course, Course]:
        curve, luck = tuple(1 - chance for chance in self.curve), tuple(-x for x in self.luck)
        return (
            Course(0.5, self.curve, self.luck, _forfeit(0, self.curve[-1], self.winner)),
            Course(0.5, curve, luck, _forfeit(1, rounded(curve[-1]), self.winner)),
        )

    def to_json(self) -> dict[str, Any]:
        return {
            "format": MATCH_REVIEW_FORMAT if self.sides else REVIEW_FORMAT,
            "judge": self.judge,
            "ended": self.ended,
            "winner": self.winner,
            "seats": seats_json(self.seats, has_start=bool(self.sides)),
            "curve": list(self.curve),
            "luck": list(self.luck),
            **({"sides": [side.to_json() for side in self.sides]} if self.sides else {}),
            "decisions": [decision.to_json() for decision in self.decisions],
        }

    @staticmethod
    def from_json(data: Mapping[str, Any]) -> "Review":
        if data.get("format") != REVIEW_FORMAT and "sides" not in data:
            raise ValueError(
                f"this release reads reviews of format {REVIEW_FORMAT}, not {data.get('format')!r}"
            )
        decisions = tuple(map(Decision.from_json, data["decisions"]))
        curve, luck = tuple(data["curve"]), tuple(data["luck"])
        ending = data["ended"], data["winner"], data["judge"]
        if data["format"] == REVIEW_FORMAT:
            return Review(decisions, curve, luck, *ending)
        sides = tuple(map(Course.from_json, data["sides"]))
        return Review(decisions, curve, luck, *ending, sides, len(data["seats"]))


def seats_json(seats: Sequence[SeatSummary], *, has_start: bool) -> list[dict[str, Any]]:
    return [seat.to_json() | ({"start": seat.start} if has_start else {}) for seat in seats]


def review_single_deal(played: MatchDeal, game_ended: str, game_winner: int | None) -> Review:
    """Of `standard`, by the first judge."""
    curve, luck = measure_luck(played.deal)
    if played.opening.leader:  # those are the first leader's
        curve, luck = [1 - chance for chance in curve], [-each for each in luck]
    figures = tuple(map(rounded, curve)), tuple(map(rounded, luck))
    return Review(_decisions(played), *figures, *_ending(played, game_ended, game_winner), JUDGE)


def review_match_deal(
    played: MatchDeal,
    before: Sequence[float],
    game_ended: str,
    game_winner: int | None,
    shares: Sequence[float] | None,
) -> Review:
    """`before` has each side's chance, and `shares` its result if the match ended here."""
    curves, lucks = (
        [tuple(rounded(figure, MATCH_DIGITS) for figure in side) for side in by_step.T.tolist()]
        for by_step in measure_match_luck(played, before)
    )
    results = shares or [curve[-1] for curve in curves]
    sides = tuple(
        Course(start, curve, luck, rounded(result - curve[-1], MATCH_DIGITS))
        for start, curve, luck, result in zip(before, curves, lucks, results, strict=True)
    )
    ending, seats = _ending(played, game_ended, game_winner), played.deal.rules.seats
    return Review(_decisions(played), curves[0], lucks[0], *ending, MATCH_JUDGE, sides, seats)


def with_forfeits(stored: str) -> str:
    """A stored review's JSON, given each seat's `forfeit` if it was stored without."""
    data = json.decode(stored)
    for seat, summary in enumerate(data["seats"]):
        summary.setdefault("forfeit", _forfeit(seat, summary["score"], data["winner"]))
    return json.encode(data).decode()


def _decisions(played: MatchDeal) -> tuple[Decision, ...]:
    match, decisions = resume(played.deal.rules, played.opening).deal(played.deal.deck), []
    for index, action in enumerate(played.actions):
        view = match.view(match.turn or 0)
        decisions.append(Decision(index, view.seat, action, hint(view)))
        match = match.play(action)
    return tuple(decisions)


def _ending(played: MatchDeal, game_ended: str, game_winner: int | None) -> tuple[str, int | None]:
    """A deal with no result of its own ended as its game did."""
    result = played.result
    return (str(result.reason), result.winner) if result else (game_ended, game_winner)


def _forfeit(seat: int, score: float, winner: int | None) -> float:
    return 0.0 if winner is None else rounded((winner == seat) - score)
