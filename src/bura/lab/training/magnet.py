"""What lets the calls settle in self-play.

Bluffing and folding chase each other in circles, and the entropy bonus is far too weak to stop
that. Most of a circle is spent with bluffs so rare that they get almost no gradient, so a run
tends to end folding too often. Two things mend it: a pull towards a slowly following copy of the
policy, as in magnetic mirror descent, and a least weight for the gradient of a rare call.
"""

from copy import deepcopy

import torch
from torch import Tensor, nn

from bura.bots.layout import Layout
from bura.kernel.moves import RAISE, packed
from bura.lab.training.experience import Decisions
from bura.lab.training.models import log_chances_of, run
from bura.lab.training.recipe import Recipe

_LEAST_WEIGHT = 0.1
_LEAST_LOG_CHANCE = -9.0  # a call that is rarer still is not pushed further down


class Magnet:
    def __init__(self, policy: nn.Sequential, layout: Layout, recipe: Recipe) -> None:
        self.policy = deepcopy(policy).requires_grad_(False)
        self._layout, self._recipe = layout, recipe
        self._first_call = packed(RAISE, recipe.rules.preset.hand_size)

    def follow(self, policy: nn.Sequential) -> None:
        """Once a round."""
        share = min(self._recipe.magnet_moves / self._recipe.rounds, 1)
        for mine, theirs in zip(self.policy.parameters(), policy.parameters(), strict=True):
            mine.lerp_(theirs.detach(), share)

    def gain(self, batch: Decisions, log_chances: Tensor, rewards: Tensor) -> Tensor:
        """Its gradient adds both to that of the expected reward."""
        with torch.no_grad():
            logits = run(self.policy, batch.features)[:, self._layout.policy]
            drift = self._by_call(log_chances) - self._by_call(
                log_chances_of(logits, batch.is_open)
            )
            chances, pull = log_chances.exp(), -self._recipe.magnet_pull * drift * batch.is_open
            advantages = rewards + pull - (chances * (rewards + pull)).sum(1, keepdim=True)
            is_helped = batch.is_open & ((log_chances > _LEAST_LOG_CHANCE) | (advantages > 0))
            is_helped[:, : self._first_call] = False
            added = (_LEAST_WEIGHT - chances).clamp(min=0) * is_helped
        return (log_chances.exp() * pull + added * advantages * log_chances).sum()

    def _by_call(self, log_chances: Tensor) -> Tensor:
        """The choices that are no call count as one, so that the cards are learned freely."""
        plays, calls = log_chances.tensor_split((self._first_call,), 1)
        return torch.hstack((plays.logsumexp(1, keepdim=True).expand_as(plays), calls))
