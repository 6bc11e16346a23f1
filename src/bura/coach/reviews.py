"""The review of a deal: each decision judged, and the result split into luck and skill."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

from msgspec import json

from bura.coach.decisions import Decision, Grade, MistakeKind
from bura.coach.estimates import DIGITS, JUDGE
from bura.coach.hints import hint
from bura.coach.luck import measure_luck
from bura.rules import Deal
from bura.rules.actions import CALLS
from bura.rules.match import MatchDeal

REVIEW_FORMAT = 1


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
    forfeit: float = 0.0  # the win chance that a fold, a resignation or a timeout gave or took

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
                costs[kind] = rounded(costs.get(kind, 0) + decision.loss)
        score = rounded(1 - self.curve[-1] if seat else self.curve[-1])
        luck = rounded(-sum(self.luck) if seat else sum(self.luck))
        skill = rounded(sum(-d.loss if d.seat == seat else d.loss for d in self.decisions))
        return SeatSummary(
            decisions=len(chosen),
            loss=rounded(sum(decision.loss for decision in chosen)),
            mistakes=sum(decision.mistake is not None for decision in chosen),
            costs=costs,
            score=score,
            luck=luck,
            skill=skill,
            guesses=rounded(score - 0.5 - luck - skill),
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


def review_deal(played: MatchDeal, game_ended: str, game_winner: int | None) -> Review:
    """Raises are not judged. A deal with no result of its own ended as its game did."""
    first, cards = played.opening.leader, played.deal
    deal, decisions = Deal.from_deck(cards.deck, cards.rules, first), []
    chances, lucks = measure_luck(cards)
    if first:  # those are the first leader's
        chances, lucks = [1 - chance for chance in chances], [-luck for luck in lucks]
    curve, luck = chances[:1], lucks[:1]
    for index, action in enumerate(played.actions):
        if action.kind not in CALLS:
            view = deal.view(deal.turn or 0)
            decisions.append(Decision(index, view.seat, action, hint(view)))
            deal = deal.play(action)
        curve.append(chances[len(decisions)])
        luck.append(0.0 if action.kind in CALLS else lucks[len(decisions)])
    result = played.result
    ended, winner = (str(result.reason), result.winner) if result else (game_ended, game_winner)
    figures = tuple(map(rounded, curve)), tuple(map(rounded, luck))
    return Review(tuple(decisions), *figures, ended, winner, JUDGE)


def with_forfeits(stored: str) -> str:
    """A stored review's JSON, given each seat's `forfeit` if it was stored without."""
    data = json.decode(stored)
    for seat, summary in enumerate(data["seats"]):
        summary.setdefault("forfeit", _forfeit(seat, summary["score"], data["winner"]))
    return json.encode(data).decode()


def _forfeit(seat: int, score: float, winner: int | None) -> float:
    return 0.0 if winner is None else rounded((winner == seat) - score)


def rounded(number: float) -> float:
    return round(number, DIGITS) + 0.0  # adding zero turns -0.0 into 0.0
