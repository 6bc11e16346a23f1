"""A single deal of `standard`: the win chance after each action, and how far to trust a gap."""

from functools import cache
from math import sqrt
from typing import cast

import numpy as np

from bura import bots
from bura.bots.learned import LearnedBot
from bura.bots.network import Floats, Observations, to_chances
from bura.bots.v1.layout import LAYOUT
from bura.bots.v1.terms import CLAIM_CHOICE, PASS_CHOICE
from bura.coach.scope import JUDGE
from bura.coach.stakes import DIGITS
from bura.coach.tracker import my_pile
from bura.kernel.moves import NO_MOVE, to_move
from bura.kernel.sight import to_sight
from bura.rules import Action, ActionKind, View

CLAIM_ACTION = Action(ActionKind.CLAIM)

# Fitted so that 95% of losses are within their margin of the rollouts': see docs/coach.md.
_MARGIN_PER_SPREAD, _MARGIN_PER_LOSS = 0.08, 0.2


@cache
def judge() -> LearnedBot:
    return cast(LearnedBot, bots.get(JUDGE))


def win_chances(view: View) -> dict[Action, float]:
    """For each legal action, the seat's chance if both then play as the champion does."""
    sight = to_sight(view.as_single_deal())
    seen = LAYOUT.observe_sight(sight)
    by_move = dict(zip(seen.moves[0].tolist(), chances_of(seen)[0].tolist(), strict=True))
    chances = {action: by_move[to_move(action, sight.hand)] for action in view.legal}
    # Counting the unseen cards settles some claims that the face-up points leave open.
    if CLAIM_ACTION in chances and (settled := my_pile(sight).settled_claim) is not None:
        chances[CLAIM_ACTION] = settled
    return chances


def chances_of(seen: Observations) -> Floats:
    """The same for many decisions, by choice. A choice that is not legal gets -1."""
    chances = to_chances(judge().network.outputs(seen.features, LAYOUT.win_chances))
    # Only what the rules make certain is shown as certain.
    chances = np.clip(chances, 0.001, 0.999).round(DIGITS)
    is_closed = ~seen.is_open & (seen.moves != NO_MOVE)
    chances[:, PASS_CHOICE] = 0.5
    chances[is_closed.any(axis=1) & seen.is_open[:, CLAIM_CHOICE], CLAIM_CHOICE] = 1.0
    chances[is_closed[:, CLAIM_CHOICE], CLAIM_CHOICE] = 0
    return np.where(seen.moves == NO_MOVE, -1, chances)


def margin(best: float, other: float) -> float:
    """The 95% margin of `best - other`. Chances near 0 or 1 are surer than those near a half."""
    spread = sqrt(best * (1 - best) + other * (1 - other))
    return _MARGIN_PER_SPREAD * spread + _MARGIN_PER_LOSS * (best - other)
