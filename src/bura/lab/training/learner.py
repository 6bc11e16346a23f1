"""One round of learning: play, then a gradient step on each batch of what was played."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from bura.bots.learned import LearnedBot
from bura.bots.network import Network
from bura.bots.v1.features import POSITION_FEATURES
from bura.bots.v1.layout import LAYOUT
from bura.bots.v1.learned import DealBot
from bura.bots.v2.learned import MatchBot
from bura.bots.v2.model import Model, layout_of
from bura.kernel.chance import to_key
from bura.kernel.game import to_game
from bura.lab.players import Player
from bura.lab.training.experience import Decisions, Playground
from bura.lab.training.hardware import Hardware
from bura.lab.training.kept_play import KeptPlay
from bura.lab.training.magnet import Magnet
from bura.lab.training.models import (
    Optimiser,
    build,
    chance_loss,
    from_network,
    log_chances_of,
    run,
    to_network,
)
from bura.lab.training.recipe import Recipe

_WARM_UP = 0.01  # of the run


class Learner:
    def __init__(
        self, recipe: Recipe, opponent: Player, start: LearnedBot | None, hardware: Hardware
    ) -> None:
        self.recipe, self._hardware = recipe, hardware
        self.rounds_done = 0
        key = to_key(recipe.seed)
        torch.manual_seed(key)
        self._rng = np.random.default_rng(key)
        layout = self._layout = layout_of(to_game(recipe.rules)) if recipe.plays_matches else LAYOUT
        self._playground = Playground(recipe, layout, opponent, self._rng, hardware)
        inputs = layout.features if recipe.sees_order else POSITION_FEATURES
        policy = (
            from_network(start.network)
            if start
            else build((inputs, *recipe.policy_widths, layout.outputs))
        )
        if isinstance(start, MatchBot):
            critic, self._table = from_network(start.model.critic), start.model.table
        else:
            critic = build((layout.critic_features, *recipe.critic_widths, recipe.rules.sides))
            self._table = self._playground.outcomes.solve()
        self._kept = None
        if recipe.keeps_play:
            self._kept = KeptPlay(policy, layout.win_chances, hardware.device)
            policy = self._kept.policy
        self._policy, self._critic = policy.to(hardware.device), critic.to(hardware.device)
        self._policy_optimiser = Optimiser(self._policy)
        self._critic_optimiser = Optimiser(self._critic)
        self._magnet = Magnet(self._policy, layout, recipe) if recipe.magnet_pull else None

    @property
    def bot(self) -> LearnedBot:
        policy, game = to_network(self._policy), to_game(self.recipe.rules)
        if self.recipe.plays_matches:
            return MatchBot.of("learner", Model(game, policy, self.critic, self._table))
        return DealBot("learner", policy)

    @property
    def critic(self) -> Network:
        return to_network(self._critic)

    def learn_round(self) -> None:
        recipe = self.recipe
        progress = (self.rounds_done + 0.5) / recipe.rounds
        decisions, lessons = self._playground.play(
            self._policy, self._critic, self._table, progress
        )
        for features, values, weights in self._batches(lessons):
            loss = chance_loss(run(self._critic, features), values, weights[:, None]).mean()
            self._critic_optimiser.step(loss, recipe.critic_learning_rate * _pace(progress))
        if progress > recipe.critic_head_start:
            pace = _pace((progress - recipe.critic_head_start) / (1 - recipe.critic_head_start))
            for batch in self._batches(decisions):
                loss = self._policy_loss(Decisions(*batch), recipe.temperature(progress))
                self._policy_optimiser.step(loss, recipe.learning_rate * pace)
                if self._kept:
                    self._kept.hold()
        if self._magnet:
            self._magnet.follow(self._policy)
        self.rounds_done += 1
        if recipe.plays_matches and recipe.table_updates:
            self._update_table()

    def state(self) -> dict[str, Any]:
        """All that `restore` needs to go on exactly as if the run had never stopped."""
        return {
            "rounds_done": self.rounds_done,
            "rng": self._rng.bit_generator.state,
            "policy": self._policy_optimiser.state(),
            "critic": self._critic_optimiser.state(),
            "magnet": self._magnet.policy.state_dict() if self._magnet else None,
            "table": torch.from_numpy(self._table),
            "outcomes": torch.from_numpy(self._playground.outcomes.counts),
            "tables": [torch.from_numpy(array.view(np.int64)) for array in self._playground.tables],
        }

    def restore(self, state: dict[str, Any]) -> None:
        self.rounds_done = state["rounds_done"]
        self._rng.bit_generator.state = state["rng"]
        self._policy_optimiser.restore(state["policy"])
        self._critic_optimiser.restore(state["critic"])
        if self._magnet:
            self._magnet.policy.load_state_dict(state["magnet"])
        self._table = state["table"].numpy()
        self._playground.outcomes.counts[:] = state["outcomes"].numpy()
        for array, saved in zip(self._playground.tables, state["tables"], strict=True):
            array.view(np.int64)[:] = saved.numpy()

    def _update_table(self) -> None:
        recipe, outcomes = self.recipe, self._playground.outcomes
        rounds_left = recipe.rounds - self.rounds_done
        if rounds_left % -(-recipe.rounds // recipe.table_updates) == 0:
            if self.rounds_done >= recipe.table_head_start * recipe.rounds:
                self._table = outcomes.solve()
            outcomes.counts *= recipe.table_memory

    def _batches(self, columns: tuple[Tensor, ...]) -> Iterator[list[Tensor]]:
        order = self._hardware.send(self._rng.permutation(len(columns[0])))
        for part in order.tensor_split(max(round(len(order) / self.recipe.batch), 1)):
            yield [column[part] for column in columns]

    def _policy_loss(self, batch: Decisions, temperature: float) -> Tensor:
        outputs, layout = run(self._policy, batch.features), self._layout
        wins = chance_loss(outputs[:, layout.win_chances], batch.values, batch.is_judged).sum()
        if self._kept:
            return wins / len(outputs)
        log_chances = log_chances_of(outputs[:, layout.policy], batch.is_open)
        deals_won = batch.values * batch.deals_in_span[:, None]
        # The entropy bonus keeps the policy mixed, and keeps self-play from going in circles.
        rewards = deals_won - temperature * log_chances
        gain = (log_chances.exp() * rewards).sum()
        if self._magnet:
            gain = gain + self._magnet.gain(batch, log_chances, rewards)
        loss = wins - self.recipe.policy_weight * gain
        if batch.hidden.numel():
            beliefs, hidden = outputs[:, layout.win_chances.stop :], batch.hidden.float()
            belief = cross_entropy(beliefs, hidden, hidden >= 0, reduction="sum")
            loss = loss + self.recipe.belief_weight * belief
        return loss / len(outputs)


def _pace(progress: float) -> float:
    """The share of the full learning rate: up quickly, then down in a straight line."""
    return min(progress / _WARM_UP, 1 - progress)
