"""A model's opinion, as chances of winning the match. The coach judges by it."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np

from bura.bots.network import Floats, to_chances
from bura.bots.v2.endgame import margin_of, solve
from bura.bots.v2.equity import chance_after, final_chance, span, step_of
from bura.bots.v2.features import PLAY_OUT
from bura.bots.v2.model import Model
from bura.kernel.game import NOBODY
from bura.kernel.moves import CALL, FOLD, NO_MOVE, PASS, RAISE
from bura.kernel.sight import Sight, next_leader
from bura.kernel.standing import Standing
from bura.kernel.state import PLAYING, Setup, State


class Appraisal(NamedTuple):
    """Of one decision, for the side that is to act."""

    chances: dict[int, float]  # by legal move
    exact: frozenset[int]  # the moves whose result in this deal is certain
    deal_chance: float | None  # of winning this deal, were it played out; None with penalties
    least: float  # the networks' chances run from here
    width: float  # to this much more


def appraise(model: Model, sight: Sight) -> Appraisal:
    game, standing, layout = sight.game, sight.standing, model.layout
    seen = layout.observe_sight(sight)
    shares = to_chances(model.policy.outputs(seen.features, layout.win_chances))[0]
    by_move = dict(zip(seen.moves[0].tolist(), shares.tolist(), strict=True))
    by_move.pop(NO_MOVE, None)
    deal_chance = by_move.pop(PLAY_OUT, None)
    least, width = span(model.table, game, standing, 0)
    chances = {move: least + width * share for move, share in by_move.items()}
    ending = {FOLD: 1, PASS: NOBODY}
    exact = {move: chance_if(model, sight, ending[move]) for move in ending.keys() & chances.keys()}
    if (totals := solve(sight)) is not None:
        if deal_chance is not None:
            deal_chance = (1 + margin_of(game, max(totals.values()))) / 2
        exact = {move: _solved_chance(model, sight, move, total) for move, total in totals.items()}
    return Appraisal(chances | exact, frozenset(exact), deal_chance, least, width)


def _solved_chance(model: Model, sight: Sight, move: int, total: int) -> float:
    """If my pile ends with that many points. Both sides know it, and call accordingly."""
    game, standing, margin = sight.game, sight.standing, margin_of(sight.game, total)
    value = standing.value
    if move == FOLD:
        return chance_if(model, sight, 1)
    if move >= CALL:
        # The side that must lose folds, unless it is the one that raised.
        value += standing.is_offered + (move == RAISE and margin < 0)
    gain = abs(margin) * value * step_of(game)
    scorer = int((margin > 0) == bool(game.scores_penalties))
    gained = gain * (scorer == 0), gain * (scorer == 1), 0, 0
    # A side reaches the target with the last trick. Otherwise we do not follow who takes that.
    leaders = (scorer,) if game.ends_at_target and margin else (0, 1)
    return fmean(chance_after(model.table, game, standing, gained, seat, 0) for seat in leaders)


def chance_if(model: Model, sight: Sight, winner: int, value: int | None = None) -> float:
    """If the deal ended now, won by that side (0 is the sight's own) or by `NOBODY`.

    It counts for its present value, unless another is given. Not for games with penalties.
    """
    game, standing = sight.game, sight.standing
    value = standing.value if value is None else value
    gained = value * (winner == 0), value * (winner == 1), value * (winner == 2), 0
    return chance_after(model.table, game, standing, gained, next_leader(sight), 0)


def chances_with_cards_up(
    model: Model, positions: Sequence[tuple[State, Standing, Setup]]
) -> Floats:
    """The critic's: a row for each position, and a column for each side. A row adds up to 1."""
    layout, sides = model.layout, range(model.game.sides)
    rows = [bytearray(layout.critic_features) for _ in positions]
    for row, (state, standing, setup) in zip(rows, positions, strict=True):
        if state.ending == PLAYING:
            layout.describe(row, state, standing, setup, NOBODY)
    features = np.frombuffer(b"".join(rows), np.uint8).reshape(len(rows), layout.critic_features)
    chances = to_chances(model.critic.outputs(features, slice(len(sides))))
    spans: dict[Standing, Floats] = {}
    for index, (state, standing, (game, _, _)) in enumerate(positions):
        if state.ending != PLAYING:
            chances[index] = [final_chance(model.table, game, standing, state, s) for s in sides]
            continue
        if standing not in spans:
            spans[standing] = np.array([span(model.table, game, standing, s) for s in sides]).T
        least, width = spans[standing]
        chances[index] = least + width * np.roll(chances[index], state.turn)
    normalised: Floats = chances / chances.sum(axis=1, keepdims=True)
    return normalised
