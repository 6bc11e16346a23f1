"""Learning better win chances without changing a move.

Each hidden layer gains some units that only the win chances read. Every weight on which a move
depends is held where it was.
"""

import torch
from torch import nn

from bura.lab.training.models import build

_ADDED_UNITS = 64


class KeptPlay:
    def __init__(self, start: nn.Sequential, win_chances: slice, device: torch.device) -> None:
        hidden = [linear.out_features + _ADDED_UNITS for linear in start[:-1:2]]
        self.policy = build((start[0].in_features, *hidden, start[-1].out_features)).to(device)
        self._held = []
        for old, new in zip(start[::2], self.policy[::2], strict=True):
            units, inputs = old.weight.shape
            new.weight.data[:units] = 0
            new.weight.data[:units, :inputs], new.bias.data[:units] = old.weight.data, old.bias.data
            is_held = torch.arange(new.out_features, device=device) < units
            if old is start[-1]:
                is_held[win_chances] = False
            for part in (new.weight, new.bias):
                self._held.append((part, is_held, part.data[is_held]))

    def hold(self) -> None:
        """After each step."""
        for part, is_held, values in self._held:
            part.data[is_held] = values
