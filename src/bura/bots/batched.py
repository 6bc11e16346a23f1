"""The networks' features for many tables at once, compiled from the source that `choose` runs."""

from typing import Any

import numpy as np

from bura.bots.v1.features import FEATURES, observe
from bura.bots.v1.network import Observations
from bura.kernel.bits import Ints
from bura.kernel.compiler import compiled
from bura.kernel.moves import MOVES
from bura.kernel.tables import Tables, sight_at


def observe_tables(tables: Tables, rows: Ints) -> Observations:
    """What the mover sees at each of these tables."""
    seen = Observations(
        np.empty((len(rows), FEATURES), np.uint8),
        np.empty((len(rows), MOVES), np.int64),
        np.empty((len(rows), MOVES), np.bool_),
    )
    _observe(tables, rows, *seen)
    return seen


@compiled
def _observe(tables: Tables, rows: Ints, features: Any, moves: Any, is_open: Any) -> None:
    for i, row in enumerate(rows):
        observe(sight_at(tables, row), features[i], moves[i], is_open[i])
