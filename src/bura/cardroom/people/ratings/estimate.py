"""Glicko's update, for games of different lengths and weights.

Ratings are on Elo's scale for a game of length 1: 400 points more make the odds ten to one.
"""

from math import exp, log, pi, sqrt
from typing import NamedTuple

from bura.store.ratings.results import Result

DAY_MS = 24 * 60 * 60 * 1000

FIRST_MEAN = 1500.0
FIRST_DEVIATION = 130.0  # far below chess's: the champion is only 290 points above `steady`
SURE_DEVIATION = 80.0

_LOG_ODDS_PER_POINT = log(10) / 400
_VARIANCE_PER_DAY = 10.0  # skill may drift by about 60 points in a year


class Estimate(NamedTuple):
    mean: float = FIRST_MEAN
    deviation: float = FIRST_DEVIATION
    at_ms: int = 0


def is_provisional(deviation: float) -> bool:
    return deviation > SURE_DEVIATION


def applied(result: Result, before: Estimate) -> Result:
    """The result, with the estimate that it leads to."""
    days = max(0, result.ended_ms - before.at_ms) / DAY_MS
    variance = min(FIRST_DEVIATION**2, before.deviation**2 + days * _VARIANCE_PER_DAY)
    slope = result.length * _LOG_ODDS_PER_POINT
    slope /= sqrt(1 + 3 * (slope * result.against_deviation / pi) ** 2)
    expected = 1 / (1 + exp(slope * (result.against - before.mean)))
    variance = 1 / (1 / variance + result.weight * slope**2 * expected * (1 - expected))
    mean = before.mean + variance * result.weight * slope * (result.score - expected)
    return result._replace(mean_before=before.mean, mean=mean, deviation=sqrt(variance))


def after(result: Result) -> Estimate:
    return Estimate(result.mean, result.deviation, result.ended_ms)
