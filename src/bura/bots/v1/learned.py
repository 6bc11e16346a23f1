"""Bots that play by a trained network. They need NumPy, and neither Numba nor PyTorch."""

from dataclasses import dataclass

import numpy as np

from bura.bots.bot import require_rules, require_turn
from bura.bots.v1.network import POLICY, Network, Observations, odds, pick
from bura.bots.v1.observing import observe_sight
from bura.bots.v1.thresholds import choose_call
from bura.kernel.bits import Ints
from bura.kernel.chance import position_keys, to_word
from bura.kernel.moves import to_action
from bura.kernel.sight import to_sight
from bura.rules import Action, Rules, View


@dataclass(frozen=True, eq=False)
class LearnedBot:
    """Draws each action from its network's mixed policy. A higher temperature plays looser."""

    name: str
    network: Network
    temperature_percent: int = 100

    def knows(self, rules: Rules) -> bool:
        return rules.has_standard_deals

    def choose(self, view: View, seed: int = 0) -> Action:
        require_rules(self, view.rules)
        require_turn(view)
        if call := choose_call(self.network, view, seed):
            return call
        sight = to_sight(view.as_single_deal())
        position = np.array([[to_word(seed)], [sight.hand], [sight.table], [sight.stock]])
        moves = self.moves(observe_sight(sight), position_keys(*position))
        return to_action(int(moves[0]), sight.hand)

    def moves(self, seen: Observations, keys: Ints) -> Ints:
        logits = self.network.outputs(seen.features, POLICY)
        choices = pick(odds(logits, seen.is_open, self.temperature_percent), keys)
        return seen.moves[np.arange(len(keys)), choices]
