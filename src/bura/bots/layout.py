"""What a kind of network is shown, and what its outputs mean."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from bura.bots.network import Observations
from bura.kernel.moves import NO_MOVE
from bura.kernel.sight import Sight


class Layout(NamedTuple):
    """Both functions run as plain Python and compiled, and expect rows that are still blank.

    The policy's outputs are logits: how much each choice is liked, the chance of winning after
    each, and then any that only training reads. A critic has one for each side, the mover's first.
    """

    observe: Callable[..., Any]  # (sight, features, moves, is_open)
    describe: Callable[..., Any]  # (features, state, standing, setup, learner's side)
    features: int
    critic_features: int
    choices: int
    outputs: int

    @property
    def policy(self) -> slice:
        return slice(0, self.choices)

    @property
    def win_chances(self) -> slice:
        return slice(self.choices, 2 * self.choices)

    def observe_sight(self, sight: Sight) -> Observations:
        """One row of observations, worked out in plain Python."""
        features = bytearray(self.features)
        moves, is_open = [NO_MOVE] * self.choices, [False] * self.choices
        self.observe(sight, features, moves, is_open)
        row = np.frombuffer(features, np.uint8)[None]
        return Observations(row, np.array([moves], np.int8), np.array([is_open]))
