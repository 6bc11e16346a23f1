"""Bots that play by a trained network. They need NumPy, and neither Numba nor PyTorch."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from bura.bots.layout import Layout
from bura.bots.network import Network, Observations, odds, pick
from bura.kernel.bits import Ints
from bura.kernel.chance import position_keys, to_word
from bura.kernel.moves import to_action
from bura.kernel.sight import Sight
from bura.kernel.standing import calls_made
from bura.rules import Action, Rules, View


@dataclass(frozen=True, eq=False)
class LearnedBot(ABC):
    """Draws each action from its network's mixed policy. A higher temperature plays looser."""

    name: str
    network: Network
    temperature_percent: int = 100

    @property
    @abstractmethod
    def layout(self) -> Layout: ...

    @abstractmethod
    def knows(self, rules: Rules) -> bool: ...

    @abstractmethod
    def choose(self, view: View, seed: int = 0) -> Action: ...

    def choose_by_sight(self, sight: Sight, seed: int) -> Action:
        calls = calls_made(sight.standing)
        position = np.array([[to_word(seed)], [sight.hand], [sight.table], [sight.stock], [calls]])
        seen = self.layout.observe_sight(sight)
        self.narrow(seen, 0, sight)
        moves = self.moves(seen, position_keys(*position))
        return to_action(int(moves[0]), sight.hand)

    @property
    def narrows_endings(self) -> bool:
        """Whether `narrow` can change anything, once the stock is gone."""
        return False

    def narrow(self, seen: Observations, row: int, sight: Sight) -> None:  # noqa: B027
        """Close the row's choices that are known to be worse than another."""

    def moves(self, seen: Observations, keys: Ints) -> Ints:
        logits = self.network.outputs(seen.features, self.layout.policy)
        choices = pick(odds(logits, seen.is_open, self.temperature_percent), keys)
        return seen.moves[np.arange(len(keys)), choices].astype(np.int64)
