"""The features that the policy and the critic share: the score, the raises and a pile's points."""

from typing import Any

from bura.bots.v2.equity import steps_away
from bura.kernel.compilable import inlined
from bura.kernel.encoding import flag, gauge, one_of, share
from bura.kernel.game import NOBODY, Game
from bura.kernel.standing import Standing, may_raise
from bura.rules.raising import HIGHEST_VALUE

HALF = 60  # of the points in either pack


@inlined
def write_standing(out: Any, at: int, game: Game, standing: Standing, tricks: int) -> int:
    at = flag(out, at, game.to == 1)
    at = flag(out, at, not game.bura_ends_deal)
    at = flag(out, at, game.hides_discards)
    mine = steps_away(game, standing.score[0])
    for side in range(game.sides):
        away = steps_away(game, standing.score[side])
        at = gauge(out, at, away - 1, 1, 7)
        at = gauge(out, at, away - 8, 3, 4)
        if side:
            at = gauge(out, at, away - mine + 4, 2, 4)
        if not game.scores_penalties:
            at = gauge(out, at, away - standing.value, 1, 3)
            at = flag(out, at, may_raise(game, standing, side))
    if game.scores_penalties:
        return flag(out, at, standing.value > 1)
    is_raised = standing.raiser != NOBODY
    at = flag(out, at, game.raises and not standing.is_crawford)
    at = flag(out, at, standing.is_crawford)
    at = gauge(out, at, standing.value - 1, 1, HIGHEST_VALUE - 1)
    at = flag(out, at, standing.is_offered)
    at = one_of(out, at, standing.raiser, game.seats)
    at = one_of(out, at, tricks - standing.raised_at if is_raised else -1, 3)
    return share(out, at, standing.raised_at, 4)


@inlined
def write_points(out: Any, at: int, game: Game, total: int, at_stake: int) -> int:
    at = gauge(out, at, total, 2, 16) if game.has_claim else gauge(out, at, total, 4, 16)
    at = flag(out, at, total >= game.target)
    at = flag(out, at, total + at_stake >= game.target)
    at = flag(out, at, total > HALF)
    return flag(out, at, total + at_stake > HALF)


@inlined
def goal_of(game: Game, total: int) -> int:
    """The next total that matters to a pile."""
    return game.target if total < game.target else HALF + 1


@inlined
def write_stock(out: Any, at: int, game: Game, stock: int) -> int:
    at = gauge(out, at, stock // game.seats, 1, 5)
    return gauge(out, at, stock, 6, 5)
