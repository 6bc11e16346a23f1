"""The table of match-winning chances, and what it makes a deal worth.

It gives a side's chance before a deal, by the kind of deal, the side that leads and how far each
side is from the end, with the sides counted from that one. Sides that tie share a win.
"""

from typing import Any

import numpy as np

from bura.bots.network import Floats
from bura.kernel.compilable import compilable, inlined
from bura.kernel.game import Game
from bura.kernel.standing import (
    WHOLE_GAME,
    Standing,
    following,
    gains,
    is_decided,
    next_leader,
    share_of,
)
from bura.kernel.state import Four, State, rotated
from bura.rules.presets import LONGEST_MATCH
from bura.rules.raising import HIGHEST_VALUE
from bura.rules.scoring import PENALTY_WITH_NOTHING, PENALTY_WITH_TARGET

# The kinds of deal. A special one is the Crawford deal, or with penalties one that counts double.
PLAIN, SPECIAL, RAISING = range(3)

_RAISES_IN_SPAN = 2
_NARROWEST_SPAN = 1e-9


def blank_table(game: Game) -> Floats:
    size = steps_away(game._replace(to=LONGEST_MATCH), 0) + 1
    kinds = RAISING if game.scores_penalties else RAISING + 1
    return np.zeros((kinds, game.sides, size, size, size if game.sides > 2 else 1))


@inlined
def step_of(game: Game) -> int:
    """Every score is a multiple of this."""
    return PENALTY_WITH_TARGET if game.scores_penalties else 1


@inlined
def steps_away(game: Game, score: int) -> int:
    away = game.to - score
    return -(-away // PENALTY_WITH_TARGET) if game.scores_penalties else away


@inlined
def entry_of(game: Game, standing: Standing, side: int) -> tuple[int, int, int, int, int]:
    """Where the table has that side's chance, for a deal that is about to begin."""
    kind = RAISING if game.raises else PLAIN
    kind = (
        SPECIAL if standing.is_crawford or (game.scores_penalties and standing.value > 1) else kind
    )
    mine, theirs, third, _ = rotated(standing.score, game.sides, side)
    leader, last = (standing.leader - side) % game.sides, steps_away(game, third) * (game.sides > 2)
    return kind, leader, steps_away(game, mine), steps_away(game, theirs), last


@compilable
def match_chance(table: Any, game: Game, standing: Standing, side: int) -> float:
    """Before that deal's cards are dealt, or 1, a share or 0 if the match ends instead."""
    if is_decided(game, standing):
        return share_of(game, standing.score, side) / WHOLE_GAME
    return float(table[entry_of(game, standing, side)])


@inlined
def chance_after(
    table: Any, game: Game, standing: Standing, gained: Four, leader: int, side: int
) -> float:
    """If the deal adds that to the score, and that seat leads the next."""
    return match_chance(table, game, following(game, standing, gained, leader), side)


@compilable
def final_chance(table: Any, game: Game, standing: Standing, state: State, side: int) -> float:
    """Once the deal is over."""
    gained, leader = gains(game, standing, state), next_leader(game, standing, state)
    return chance_after(table, game, standing, gained, leader, side)


@compilable
def span(table: Any, game: Game, standing: Standing, side: int) -> tuple[float, float]:
    """The least chance that the deal is likely to leave the side, and how much more the most is.

    The networks give their chances as shares of this, so a lopsided score costs them no precision.
    """
    reach = standing.value + standing.is_offered
    if game.scores_penalties:
        reach *= PENALTY_WITH_NOTHING
    elif game.raises and not standing.is_crawford:
        reach = min(reach + _RAISES_IN_SPAN, HIGHEST_VALUE)
    return span_within(table, game, standing, side, reach)


@compilable
def span_within(
    table: Any, game: Game, standing: Standing, side: int, reach: int
) -> tuple[float, float]:
    """The same, if the deal adds just that much to whoever scores."""
    least, most = 1.0, 0.0
    for scorers in range(1, (1 << game.sides) - 1):
        gained = reach * (scorers & 1), reach * (scorers >> 1 & 1), reach * (scorers >> 2), 0
        for leader in range(game.sides):
            chance = chance_after(table, game, standing, gained, leader, side)
            least, most = min(least, chance), max(most, chance)
    return least, max(most - least, _NARROWEST_SPAN)
