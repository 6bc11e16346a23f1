"""The first champion's critic. It measures luck after a game, and never judges a decision."""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from bura.bots.network import BadWeights, Floats, Network, read_arrays, to_chances
from bura.bots.v1.learned import PREFIX

_WEIGHTS = Path(__file__).parent / "weights" / "critic-1.npz"


@cache
def load_critic() -> Network:
    if network := Network.from_arrays(read_arrays(_WEIGHTS), PREFIX):
        return network
    raise BadWeights.at(_WEIGHTS)


def mover_chances(features: NDArray[np.uint8]) -> Floats:
    """The mover's win chance for each row that `describe` wrote."""
    return to_chances(load_critic().outputs(features, slice(0, 1))[:, 0])
