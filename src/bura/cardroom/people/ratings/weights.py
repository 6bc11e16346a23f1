"""How much a game says about its players."""

from bura.cardroom.people.ratings.estimate import DAY_MS
from bura.rules import Rules
from bura.store.ratings.pairs import Pair

SEVERAL = 3  # opponents

_UNIT_MATCH = 5
# Fitted to the champion's scores against `steady`: the log of the odds grows as this power.
_LENGTH_POWER = 0.6
_PENALTY_PER_DEAL = 2
_AMONG_NEWCOMERS = 0.25
_REPEATS_TO_HALF_WEIGHT = 8
_REPEATS_HALF_LIFE_MS = 30 * DAY_MS


def length(rules: Rules) -> float:
    """How far skill tilts the odds of this match, where a match to 5 is 1."""
    deals = max(1, rules.to / _PENALTY_PER_DEAL) if rules.preset.scores_penalties else rules.to
    return float((deals / _UNIT_MATCH) ** _LENGTH_POWER)


def trust(*, has_met_others: bool, opponent_has: bool) -> float:
    """An account that plays only you could be your own, so its results tell nothing of you.

    Two who have met nobody else count a little, or a new site's ratings could not begin.
    """
    if opponent_has:
        return 1.0
    return 0.0 if has_met_others else _AMONG_NEWCOMERS


def weight(trusted: float, recent: float) -> float:
    """Its sum over any run of games with one opponent is bounded, so a pair cannot pump."""
    return trusted / (1 + (recent / _REPEATS_TO_HALF_WEIGHT) ** 2)


def recent_length(pair: Pair, now_ms: int) -> float:
    half_lives = max(0, now_ms - pair.played_ms) / _REPEATS_HALF_LIFE_MS
    return float(pair.recent * 0.5**half_lives)
