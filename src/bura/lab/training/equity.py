"""Learning the table of match-winning chances.

We count how deals end at each score. A score's chance is then the mean of the chances of the
scores that it leads to, worked out backwards from the end of the match.
"""

from typing import Any

import numpy as np

from bura.bots.network import Floats
from bura.bots.v2.equity import (
    RAISING,
    SPECIAL,
    blank_table,
    chance_after,
    entry_of,
    step_of,
)
from bura.kernel.bits import Ints
from bura.kernel.compilable import inlined
from bura.kernel.compiler import compiled
from bura.kernel.game import NOBODY, Game
from bura.kernel.standing import Standing, gains, next_leader
from bura.kernel.state import rotated
from bura.kernel.tables import Tables, game_at, standing_at, state_at
from bura.rules.presets import LONGEST_MATCH
from bura.rules.raising import HIGHEST_VALUE
from bura.rules.scoring import PENALTY_WITH_NOTHING, VALUE_AFTER_TIE

# Each score's counts are blended with so many deals of the mean over all scores, on which the
# ends of deals hardly depend. They do with raises, and with three sides, of which two gang up on
# the one ahead. There the counts are blended with those of like scores instead.
_PRIOR_DEALS, _PRIOR_DEALS_IF_SCORE_MATTERS = 2000.0, 30.0
_PRIOR_DEALS_WITH_THREE_SIDES = 200.0
_FAR = 8  # steps from the end, beyond which raising is much the same
_WIDEST_GAP = 3  # steps between two sides, beyond which ganging up is
_SWEEPS = 8  # a drawn deal leads back to its own score


class Outcomes:
    """How many deals ended in each way, for each entry of the table."""

    def __init__(self, game: Game) -> None:
        self._game = game._replace(to=LONGEST_MATCH)
        ways = (_gain_steps(game),) * game.sides
        self.counts = np.zeros((*blank_table(game).shape, game.sides * np.prod(ways)), np.float32)

    def count(self, tables: Tables, rows: Ints) -> None:
        """Add the finished deals at these tables."""
        _count(tables, rows, self.counts)

    def solve(self) -> Floats:
        game, table = self._game, blank_table(self._game)
        means = self.counts.sum(axis=(2, 3, 4), dtype=np.float64)
        # Before any deal is counted, each side is as likely to score the least, and to lead.
        for side in range(game.sides):
            first = game.sides * _gain_steps(game) ** side
            means[..., first : first + game.sides] += 1
        means = (means / means.sum(axis=2, keepdims=True))[:, :, None, None, None]
        weights = self.counts + _PRIOR_DEALS * means
        if game.sides > 2:
            weights = self.counts + _PRIOR_DEALS_WITH_THREE_SIDES * _pooled_by_gaps(
                self.counts, _PRIOR_DEALS_IF_SCORE_MATTERS * means
            )
        if not game.scores_penalties:
            counts = self.counts[RAISING] + _PRIOR_DEALS_IF_SCORE_MATTERS * means[RAISING]
            weights[RAISING] = counts + _PRIOR_DEALS * _pooled_when_far(
                self.counts[RAISING], counts
            )
        raising = game._replace(raises=int(not game.scores_penalties))
        _solve(game._replace(raises=0), raising, weights, table)
        return table


def _pooled_when_far(counts: Any, blended: Floats) -> Floats:
    """Each outcome's share. Near the end a score is pooled with no other, and so stays as it is."""
    pooled = counts.astype(np.float64)
    pooled[:, _FAR:] = pooled[:, _FAR:].sum(axis=1, keepdims=True)
    pooled[:, :, _FAR:] = pooled[:, :, _FAR:].sum(axis=2, keepdims=True)
    pooled += blended - counts
    shares: Floats = pooled / pooled.sum(axis=-1, keepdims=True)
    return shares


def _pooled_by_gaps(counts: Any, prior: Floats) -> Floats:
    """Each outcome's share, over all scores with the same gaps between the three sides."""
    mine, *others = np.indices(counts.shape[2:5])
    first, second = (np.clip(theirs - mine, -_WIDEST_GAP, _WIDEST_GAP) for theirs in others)
    gaps, pooled = first * (2 * _WIDEST_GAP + 1) + second, np.zeros(counts.shape) + prior
    for gap in np.unique(gaps):
        pooled[:, :, gaps == gap] += counts[:, :, gaps == gap].sum(axis=2, keepdims=True)
    shares: Floats = pooled / pooled.sum(axis=-1, keepdims=True)
    return shares


@inlined
def _gain_steps(game: Game) -> int:
    """How many different amounts a deal can add to a side's score."""
    return 1 + (PENALTY_WITH_NOTHING // step_of(game) if game.scores_penalties else HIGHEST_VALUE)


@inlined
def _unit(game: Game, standing: Standing) -> int:
    return step_of(game) * standing.value if game.scores_penalties else 1


@compiled
def _count(tables: Tables, rows: Ints, counts: Any) -> None:
    for row in rows:
        game, standing, state = (
            game_at(tables, row),
            standing_at(tables, row),
            state_at(tables, row),
        )
        gained, leader = gains(game, standing, state), next_leader(game, standing, state)
        unit, steps = _unit(game, standing), _gain_steps(game)
        for side in range(game.sides):
            mine, theirs, third, _ = rotated(gained, game.sides, side)
            way = (mine + steps * (theirs + steps * third)) // unit
            counts[entry_of(game, standing, side)][
                way * game.sides + (leader - side) % game.sides
            ] += 1


@compiled
def _solve(plain: Game, raising: Game, weights: Any, table: Any) -> None:
    kinds, sides, size, _, last_size = table.shape
    step = step_of(plain)
    for mine in range(1, size):
        for theirs in range(1, size):
            for third in range(sides > 2, last_size):
                lowest = step * (size - 1)
                score = (
                    lowest - step * mine,
                    lowest - step * theirs,
                    (lowest - step * third) * (sides > 2),
                    0,
                )
                for turn in range(_SWEEPS * kinds * sides):
                    kind, leader = turn // sides % kinds, turn % sides
                    game = raising if kind else plain
                    is_special = kind == SPECIAL
                    value = VALUE_AFTER_TIE if is_special and game.scores_penalties else 1
                    standing = Standing(score, leader, 1, value, int(is_special), NOBODY, 0, 0)
                    seen = weights[kind, leader, mine, theirs, third]
                    chance = _mean_chance(table, game, standing, seen)
                    table[kind, leader, mine, theirs, third] = chance


@inlined
def _mean_chance(table: Any, game: Game, standing: Standing, weights: Any) -> float:
    unit, steps, total, deals = _unit(game, standing), _gain_steps(game), 0.0, 0.0
    for outcome, weight in enumerate(weights):
        if weight > 0:
            way, leader = divmod(outcome, game.sides)
            gained = way % steps * unit, way // steps % steps * unit, way // steps**2 * unit, 0
            total += weight * chance_after(table, game, standing, gained, leader, 0)
            deals += weight
    return total / deals
