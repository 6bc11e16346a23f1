"""Bots that play by a trained network. They need NumPy, and neither Numba nor PyTorch."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from bura.bots.bot import require_turn
from bura.bots.v1.features import FEATURES, observe
from bura.bots.v1.network import POLICY, Network, Observations, odds, pick
from bura.kernel.bits import Ints
from bura.kernel.chance import position_keys, to_word
from bura.kernel.moves import MOVES, to_action
from bura.kernel.sight import Sight, to_sight
from bura.rules import Action, View


@dataclass(frozen=True, eq=False)
class LearnedBot:
    """Draws each action from its network's mixed policy. A higher temperature plays looser."""

    name: str
    network: Network
    temperature_percent: int = 100

    def choose(self, view: View, seed: int = 0) -> Action:
        require_turn(view)
        sight = to_sight(view)
        position = np.array([[to_word(seed)], [sight.hand], [sight.table], [sight.stock]])
        moves = self.moves(observe_sight(sight), position_keys(*position))
        return to_action(int(moves[0]), sight.hand)

    def moves(self, seen: Observations, keys: Ints) -> Ints:
        logits = self.network.outputs(seen.features, POLICY)
        choices = pick(odds(logits, seen.is_open, self.temperature_percent), keys)
        return seen.moves[np.arange(len(keys)), choices]


def observe_sight(sight: Sight) -> Observations:
    """One row of observations, worked out in plain Python."""
    features = bytearray(FEATURES)
    moves: list[Any] = [0] * MOVES
    is_open = [False] * MOVES
    observe(sight, features, moves, is_open)
    return Observations(np.array([features], np.uint8), np.array([moves]), np.array([is_open]))
