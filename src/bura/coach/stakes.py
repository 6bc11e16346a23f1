"""What a deal can do to the match, from the table of match-winning chances."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from math import ceil, log10
from typing import Any

from bura.bots.v2.appraisal import Appraisal, appraise, chance_if
from bura.bots.v2.equity import chance_after
from bura.bots.v2.model import Model
from bura.kernel.sight import Sight
from bura.kernel.standing import may_raise
from bura.rules.scoring import PENALTY_WITH_TRICK

DIGITS = 4  # chances are rounded, so that a stored review equals a fresh one
MY_SIDE, OTHER_SIDE = 0, 1

_LEAST_SWING = 1e-7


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


def value_in_play(sight: Sight) -> int:
    return sight.standing.value + sight.standing.is_offered


def outcomes(model: Model, sight: Sight, value: int) -> tuple[float, float]:
    """The chance in the match after winning the deal at that value, and after losing it."""
    if not sight.game.scores_penalties:
        return chance_if(model, sight, MY_SIDE, value), chance_if(model, sight, OTHER_SIDE, value)
    game, middle = sight.game, value * PENALTY_WITH_TRICK
    won, lost = (
        chance_after(model.table, game, sight.standing, penalties, sight.standing.leader, MY_SIDE)
        for penalties in ((0, middle, middle * (game.sides > 2), 0), (middle, 0, 0, 0))
    )
    return won, lost


def swing_at(model: Model, sight: Sight, value: int) -> float:
    won, lost = outcomes(model, sight, value)
    return max(won - lost, _LEAST_SWING)


def stakes_of(model: Model, sight: Sight, appraisal: Appraisal, no_raise: float) -> Stakes:
    value = value_in_play(sight)
    (won, lost), swing = outcomes(model, sight, value), swing_at(model, sight, value)
    digits, take_point, raising = digits_for(swing), None, None
    if sight.standing.is_offered:
        take_point = _share(chance_if(model, sight, OTHER_SIDE) - lost, swing)
    if may_raise(sight.game, sight.standing, MY_SIDE):
        risked = chance_if(model, sight, MY_SIDE, value + 1) - won
        raising = Raising(
            value=value + 1,
            no_raise=no_raise,
            accepted=round(_once_accepted(model, sight), digits) if sight.turn == 0 else None,
            folded=round(won, digits),
            take_point=_share(risked, swing_at(model, sight, value + 1)),
        )
    deal_chance = appraisal.deal_chance
    if deal_chance is not None:
        deal_chance = round(min(max(deal_chance, 0.001), 0.999), DIGITS)
    won, lost, swing = (round(chance, digits) for chance in (won, lost, swing))
    return Stakes(won, lost, swing, deal_chance, take_point, raising)


def _once_accepted(model: Model, sight: Sight) -> float:
    """The network has learned what accepting says about the other hand."""
    standing = sight.standing._replace(
        value=value_in_play(sight) + 1, raiser=0, is_offered=0, raised_at=len(sight.tricks)
    )
    return max(appraise(model, sight._replace(standing=standing)).chances.values())


def _share(part: float, whole: float) -> float:
    return round(min(max(part / whole, 0.0), 1.0), DIGITS)
