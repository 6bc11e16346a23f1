"""The networks' features for one decision, worked out in plain Python."""

from typing import Any

import numpy as np

from bura.bots.v1.features import FEATURES, observe
from bura.bots.v1.network import Observations
from bura.kernel.moves import MOVES
from bura.kernel.sight import Sight


def observe_sight(sight: Sight) -> Observations:
    """One row of observations."""
    features = bytearray(FEATURES)
    moves: list[Any] = [0] * MOVES
    is_open = [False] * MOVES
    observe(sight, features, moves, is_open)
    return Observations(np.array([features], np.uint8), np.array([moves]), np.array([is_open]))
