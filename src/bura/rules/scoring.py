"""The score of a match: what a deal adds to it, who leads the next, and who wins."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bura.rules.cards import Cards
from bura.rules.house import Rules
from bura.rules.result import Result

MOST_DEALS = 100

VALUE_AFTER_TIE = 2
PENALTY_WITH_TARGET, PENALTY_WITH_TRICK, PENALTY_WITH_NOTHING = 2, 4, 6


class Opening(NamedTuple):
    """How a deal begins. It is all that the deal needs to know of those before it."""

    number: int  # counted from 1
    leader: int
    score: tuple[int, ...]  # by side
    value: int = 1
    is_crawford: bool = False
    is_past_crawford: bool = False
    actions_before: int = 0


def first_opening(rules: Rules, leader: int) -> Opening:
    return Opening(1, leader, (0,) * rules.sides)


def next_opening(
    opening: Opening,
    rules: Rules,
    result: Result,
    *,
    piles: Sequence[Cards],
    value: int,
    last_taker: int | None,
    actions: int,
) -> Opening:
    """After a deal that began so, and ended with that result, worth that value."""
    if rules.preset.scores_penalties:
        gains = _penalties(result, piles, rules)
    else:
        gains = [int(side == result.winner) for side in range(rules.sides)]
    score = tuple(had + gain * value for had, gain in zip(opening.score, gains, strict=True))
    is_past_crawford = opening.is_crawford or opening.is_past_crawford
    return Opening(
        number=opening.number + 1,
        leader=rules.seat_after(opening.leader) if last_taker is None else last_taker,
        score=score,
        value=VALUE_AFTER_TIE if rules.preset.scores_penalties and not any(gains) else 1,
        is_crawford=rules.raises and not is_past_crawford and rules.to - 1 in score,
        is_past_crawford=is_past_crawford,
        actions_before=opening.actions_before + actions,
    )


def is_decided(following: Opening, rules: Rules) -> bool:
    """Whether the match ends instead of going on to that deal."""
    return rules.to == 1 or following.number > MOST_DEALS or max(following.score) >= rules.to


def best_seats(score: Sequence[int], sides: Iterable[int], rules: Rules) -> tuple[int, ...]:
    """The seats of whichever of those sides share the best score."""
    scores = {side: score[side] for side in sides}
    best = min(scores.values()) if rules.preset.scores_penalties else max(scores.values())
    return tuple(seat for seat in range(rules.seats) if scores.get(rules.side_of(seat)) == best)


def _penalties(result: Result, piles: Sequence[Cards], rules: Rules) -> list[int]:
    def penalty(points: int, pile: Cards) -> int:
        if points == max(result.points):
            return 0
        if points >= rules.target:
            return PENALTY_WITH_TARGET
        return PENALTY_WITH_TRICK if pile else PENALTY_WITH_NOTHING

    return list(map(penalty, result.points, piles))
