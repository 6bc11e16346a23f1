"""A baseline for raising: the champion's cards, with calls at fixed chances of winning the deal."""

from dataclasses import dataclass, field
from math import log
from typing import NamedTuple

import numpy as np

from bura.bots.network import UNIT, Observations
from bura.bots.v2.features import PLAY_OUT
from bura.bots.v2.learned import MatchBot
from bura.kernel.bits import Ints
from bura.kernel.moves import ACCEPT, CLAIM, FOLD, RAISE, packed


class Thresholds(NamedTuple):
    """In per cent."""

    raise_from: int
    counter_from: int
    fold_below: int


# By `bura bench thresholds`.
TUNED = Thresholds(raise_from=60, counter_from=60, fold_below=21)


@dataclass(frozen=True, eq=False)
class ThresholdBot(MatchBot):
    """The chance is the network's, which allows for what the other side's calls have told it."""

    thresholds: Thresholds = field(kw_only=True)

    def moves(self, seen: Observations, keys: Ints) -> Ints:
        claiming, raising, accepting, folding, playing_out = (
            packed(move, self.model.game.hand_size)
            for move in (CLAIM, RAISE, ACCEPT, FOLD, PLAY_OUT)
        )
        logit = self.network.outputs(seen.features, self.layout.win_chances)[:, playing_out]
        raise_from, counter_from, fold_below = map(_to_logit, self.thresholds)
        is_offered, is_open = seen.is_open[:, accepting], seen.is_open.copy()
        raises = is_open[:, raising] & (logit >= np.where(is_offered, counter_from, raise_from))
        folds = is_open[:, folding] & (logit < fold_below)
        is_open[:, raising:] = False
        is_open[:, accepting] = is_offered
        is_open[:, claiming] |= ~is_open.any(axis=1)  # a sure claim waits for the raise
        moves = super().moves(seen._replace(is_open=is_open), keys)
        return np.where(raises, RAISE, np.where(folds, FOLD, moves))


def _to_logit(percent: int) -> int:
    """Rounded, so that every processor decides alike."""
    return round(UNIT * log(percent / (100 - percent)))
