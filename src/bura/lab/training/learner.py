"""One round of learning: play, then a gradient step on each batch of what was played."""

from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from bura.bots.v1.features import FEATURES, POSITION_FEATURES
from bura.bots.v1.network import BELIEF, OUTPUTS, POLICY, WIN_CHANCES, Network
from bura.coach.critic import CRITIC_FEATURES
from bura.kernel.chance import to_key
from bura.lab.players import Player
from bura.lab.training.experience import Decisions, Playground
from bura.lab.training.models import Optimiser, build, from_network, run, to_network
from bura.lab.training.recipe import Recipe

_WARM_UP = 0.01  # of the run


class Learner:
    def __init__(self, recipe: Recipe, opponent: Player, start: Network | None) -> None:
        self.recipe = recipe
        self.rounds_done = 0
        key = to_key(recipe.seed)
        torch.manual_seed(key)
        self._rng = np.random.default_rng(key)
        inputs = FEATURES if recipe.sees_order else POSITION_FEATURES
        widths = (inputs, *recipe.policy_widths, OUTPUTS)
        self._policy = from_network(start) if start else build(widths)
        self._critic = build((CRITIC_FEATURES, *recipe.critic_widths, 1))
        self._policy_optimiser = Optimiser(self._policy)
        self._critic_optimiser = Optimiser(self._critic)
        self._playground = Playground(recipe, opponent, self._rng)

    @property
    def network(self) -> Network:
        return to_network(self._policy)

    @property
    def critic(self) -> Network:
        return to_network(self._critic)

    def learn_round(self) -> None:
        recipe = self.recipe
        progress = (self.rounds_done + 0.5) / recipe.rounds
        decisions, positions = self._playground.play(self._policy, self._critic)
        for features, values in self._batches(positions):
            loss = cross_entropy(run(self._critic, features)[:, 0], values)
            self._critic_optimiser.step(loss, recipe.critic_learning_rate * _pace(progress))
        if progress > recipe.critic_head_start:
            pace = _pace((progress - recipe.critic_head_start) / (1 - recipe.critic_head_start))
            for batch in self._batches(decisions):
                loss = self._policy_loss(Decisions(*batch), recipe.temperature(progress))
                self._policy_optimiser.step(loss, recipe.learning_rate * pace)
        self.rounds_done += 1

    def state(self) -> dict[str, Any]:
        """All that `restore` needs to go on exactly as if the run had never stopped."""
        return {
            "rounds_done": self.rounds_done,
            "rng": self._rng.bit_generator.state,
            "policy": self._policy_optimiser.state(),
            "critic": self._critic_optimiser.state(),
            "tables": [torch.from_numpy(array.view(np.int64)) for array in self._playground.tables],
        }

    def restore(self, state: dict[str, Any]) -> None:
        self.rounds_done = state["rounds_done"]
        self._rng.bit_generator.state = state["rng"]
        self._policy_optimiser.restore(state["policy"])
        self._critic_optimiser.restore(state["critic"])
        for array, saved in zip(self._playground.tables, state["tables"], strict=True):
            array.view(np.int64)[:] = saved.numpy()

    def _batches(self, columns: tuple[Any, ...]) -> list[list[Tensor]]:
        order = self._rng.permutation(len(columns[0]))
        parts = np.array_split(order, max(round(len(order) / self.recipe.batch), 1))
        return [[torch.from_numpy(column[part]) for column in columns] for part in parts]

    def _policy_loss(self, batch: Decisions, temperature: float) -> Tensor:
        outputs = run(self._policy, batch.features)
        log_chances = outputs[:, POLICY].masked_fill(~batch.is_open, -1e4).log_softmax(1)
        # The entropy bonus keeps the policy mixed, and keeps self-play from going in circles.
        gain = (log_chances.exp() * (batch.values - temperature * log_chances)).sum()
        wins = cross_entropy(
            outputs[:, WIN_CHANCES], batch.values, batch.is_judged, reduction="sum"
        )
        hidden = batch.hidden.float()
        belief = cross_entropy(outputs[:, BELIEF], hidden, hidden >= 0, reduction="sum")
        loss = wins + self.recipe.belief_weight * belief - self.recipe.policy_weight * gain
        return loss / len(outputs)


def _pace(progress: float) -> float:
    """The share of the full learning rate: up quickly, then down in a straight line."""
    return min(progress / _WARM_UP, 1 - progress)
