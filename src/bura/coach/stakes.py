"""What a deal can do to the match, from the table of match-winning chances."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from math import ceil, log10
from typing import Any

from bura.bots.v2.appraisal import chance_if
from bura.bots.v2.equity import chance_after, span_within
from bura.bots.v2.model import Model
from bura.kernel.compilable import compilable
from bura.kernel.sight import Sight, next_leader
from bura.kernel.standing import may_raise
from bura.rules.scoring import PENALTY_WITH_TRICK

DIGITS = 4  # chances are rounded, so that a stored review equals a fresh one
MY_SIDE, OTHER_SIDE = 0, 1
LEAST_SWING = 1e-7
_MOST_SWINGS = 2.0


@dataclass(frozen=True, slots=True)
class Raising:
    """A raise's three outcomes, as backgammon programs give them for the cube."""

    value: int  # that it would offer
    no_raise: float  # after the best other action
    accepted: float | None  # None if another seat would then play
    folded: float
    take_point: float  # the other side's


@dataclass(frozen=True, slots=True)
class Stakes:
    """For the side to act. While an offer is open, the deal counts for what is offered."""

    won: float  # its chance in the match if it wins this deal
    lost: float
    swing: float  # the gap between those two, by which every loss is measured
    deal_chance: float | None  # of winning this deal, were it played out; None with penalties
    take_point: float | None  # the deal chance at which accepting the open offer equals folding
    raising: Raising | None  # None if it may not raise

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @staticmethod
    def from_json(data: Mapping[str, Any]) -> "Stakes":
        return Stakes(**{**data, "raising": data["raising"] and Raising(**data["raising"])})


def digits_for(swing: float) -> int:
    """A deal that can change little needs more places to tell its actions apart."""
    return DIGITS + ceil(-log10(swing))


def in_swings(loss: float, swing: float) -> float:
    """It is bounded, or one slip in a match that was all but over could outweigh all other play."""
    return min(loss / swing, _MOST_SWINGS)


def value_in_play(sight: Sight) -> int:
    return sight.standing.value + sight.standing.is_offered


@compilable
def outcomes(table: Any, sight: Sight, value: int) -> tuple[float, float]:
    """The chance in the match after winning the deal at that value, and after losing it.

    With penalties they are the best and the worst that the middle penalty can do, whoever gets it:
    at a table of three, it may matter more who else loses.
    """
    game, standing = sight.game, sight.standing
    if game.scores_penalties:
        least, width = span_within(table, game, standing, MY_SIDE, value * PENALTY_WITH_TRICK)
        return least + width, least
    leader = next_leader(sight)
    won = chance_after(table, game, standing, (value, 0, 0, 0), leader, MY_SIDE)
    return won, chance_after(table, game, standing, (0, value, 0, 0), leader, MY_SIDE)


def swing_at(model: Model, sight: Sight, value: int) -> float:
    won, lost = outcomes(model.table, sight, value)
    return max(won - lost, LEAST_SWING)


def stakes_of(
    model: Model, sight: Sight, deal_chance: float | None, no_raise: float, accepted: float | None
) -> Stakes:
    value = value_in_play(sight)
    (won, lost), swing = outcomes(model.table, sight, value), swing_at(model, sight, value)
    digits, take_point, raising = digits_for(swing), None, None
    if sight.standing.is_offered:
        take_point = _share(chance_if(model, sight, OTHER_SIDE) - lost, swing)
    if may_raise(sight.game, sight.standing, MY_SIDE):
        risked = chance_if(model, sight, MY_SIDE, value + 1) - won
        raising = Raising(
            value=value + 1,
            no_raise=no_raise,
            accepted=None if accepted is None else round(accepted, digits),
            folded=round(won, digits),
            take_point=_share(risked, swing_at(model, sight, value + 1)),
        )
    if deal_chance is not None:
        deal_chance = round(min(max(deal_chance, 0.001), 0.999), DIGITS)
    won, lost, swing = (round(chance, digits) for chance in (won, lost, swing))
    return Stakes(won, lost, swing, deal_chance, take_point, raising)


def _share(part: float, whole: float) -> float:
    return round(min(max(part / whole, 0.0), 1.0), DIGITS)
