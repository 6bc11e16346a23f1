"""The networks in PyTorch, their optimiser, and the way to and from whole numbers."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from bura.bots import Bot
from bura.bots.learned import LearnedBot
from bura.bots.network import LARGEST_ACTIVATION, UNIT, Network
from bura.bots.v2.learned import MatchBot
from bura.kernel.bits import Ints
from bura.kernel.encoding import ONE
from bura.lab.quick_network import QuickNetwork

_MOMENTUM = 0.9
_WEIGHT_DECAY = 0.04
_SURE_LOGIT = 7.0
# For the hidden layers. It takes a third off a run, but is slow where it is only emulated.
_HAS_BFLOAT16 = bool(torch.cpu._is_avx512_bf16_supported())


def build(widths: tuple[int, ...]) -> nn.Sequential:
    modules = [part for pair in pairwise(widths) for part in (nn.Linear(*pair), nn.ReLU(True))]
    model = nn.Sequential(*modules[:-1])
    nn.init.zeros_(model[-1].weight)
    nn.init.zeros_(model[-1].bias)
    return model


def run(model: nn.Sequential, features: Any) -> Tensor:
    """The outputs for rows of bytes. A narrower model reads only the first of them."""
    signal = torch.as_tensor(features)[:, : model[0].in_features]
    is_halved = _HAS_BFLOAT16 and signal.is_cpu
    with torch.autocast("cpu", enabled=is_halved):
        signal = model[:-1](signal.to(torch.bfloat16 if is_halved else torch.float).mul_(1 / ONE))
    return model[-1](signal.float())


def log_chances_of(logits: Tensor, is_open: Tensor) -> Tensor:
    return logits.masked_fill(~is_open, -1e4).log_softmax(1)


def chance_loss(logits: Tensor, targets: Tensor, weights: Tensor) -> Tensor:
    """Cross-entropy for each, with targets that may lie outside 0 to 1.

    Such a target rewards a larger logit without end, and the weights would run away after it. It is
    clipped only where the answer is sure already, since clipping noise would bias the rest.
    """
    targets = torch.where(logits.abs() > _SURE_LOGIT, targets.clamp(0, 1), targets)
    return cross_entropy(logits, targets, weights, reduction="none")


def to_network(model: nn.Sequential) -> Network:
    layers = [torch.vstack((linear.weight.T, linear.bias)) for linear in model[::2]]
    return Network.rounded([layer.detach().cpu().numpy() for layer in layers])


def from_network(network: Network) -> nn.Sequential:
    model = build((network.inputs, *(layer.shape[1] for layer in network.layers)))
    for linear, layer in zip(model[::2], network.layers, strict=True):
        linear.weight.data = torch.from_numpy(np.ascontiguousarray(layer[:-1].T / UNIT, np.float32))
        linear.bias.data = torch.from_numpy((layer[-1] / UNIT).astype(np.float32))
    return model


@dataclass(frozen=True, eq=False)
class _GpuNetwork(Network):
    """The same whole numbers as ever, since its sums are exact too."""

    tensors: tuple[Tensor, ...]

    def outputs(self, features: Any, wanted: slice) -> Ints:
        signal = torch.from_numpy(features).to(self.tensors[0].device)[:, : self.inputs]
        signal = signal.double() * (UNIT // ONE)
        for layer in self.tensors:
            sums = (signal @ layer[:-1] / UNIT).floor() + layer[-1]
            signal = sums.clamp(0, LARGEST_ACTIVATION)
        outputs: Ints = sums[:, wanted].long().cpu().numpy()
        return outputs


def for_training(bot: Bot, device: torch.device) -> Bot:
    """With its network on the device, and without the solver, which is far slower."""
    if isinstance(bot, MatchBot):
        bot = replace(bot, solves_endings=False)
    if not isinstance(bot, LearnedBot):
        return bot
    if device.type == "cpu":
        return replace(bot, network=QuickNetwork.of(bot.network))
    tensors = tuple(torch.from_numpy(layer).to(device) for layer in bot.network.layers)
    return replace(bot, network=_GpuNetwork(bot.network.layers, tensors))


class Optimiser:
    """Muon for the hidden layers' matrices, and Adam for the rest.

    PyTorch's own Muon works in bfloat16, which most processors only emulate, and slowly.
    """

    def __init__(self, model: nn.Sequential) -> None:
        self._model = model
        self._matrices = [linear.weight for linear in model[:-1:2]]
        self._momenta = [torch.zeros_like(matrix) for matrix in self._matrices]
        rest = [model[-1].weight, *(linear.bias for linear in model[::2])]
        self._adam = torch.optim.Adam(rest, betas=(_MOMENTUM, 0.99), fused=True)

    def step(self, loss: Tensor, learning_rate: float) -> None:
        self._model.zero_grad()
        loss.backward()
        self._adam.param_groups[0]["lr"] = learning_rate
        self._adam.step()
        for matrix, momentum in zip(self._matrices, self._momenta, strict=True):
            momentum.lerp_(matrix.grad, 1 - _MOMENTUM)
            direction = _orthogonalise(matrix.grad.lerp(momentum, _MOMENTUM))
            # This scale gives a step about as large as Adam's at the same rate.
            size = 0.2 * max(matrix.shape) ** 0.5 * learning_rate
            matrix.data.mul_(1 - _WEIGHT_DECAY * learning_rate).sub_(direction, alpha=size)

    def state(self) -> dict[str, Any]:
        model, adam = self._model.state_dict(), self._adam.state_dict()
        return {"model": model, "adam": adam, "momenta": self._momenta}

    def restore(self, state: dict[str, Any]) -> None:
        self._model.load_state_dict(state["model"])
        self._adam.load_state_dict(state["adam"])
        for momentum, saved in zip(self._momenta, state["momenta"], strict=True):
            momentum.copy_(saved)


def _orthogonalise(matrix: Tensor) -> Tensor:
    """Bring every singular value near 1, by Newton-Schulz steps."""
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonalise(matrix.T).T
    matrix = matrix / (matrix.norm() + 1e-12)
    for _ in range(5):
        gram = matrix @ matrix.T
        polynomial = torch.addmm(gram, gram, gram, beta=-4.7750, alpha=2.0315)
        matrix = torch.addmm(matrix, polynomial, matrix, beta=3.4445)
    return matrix
