"""A trained network, run in whole numbers so that every processor gives the same answer.

The whole numbers are held in 64-bit floats. Every product and sum stays under 2**53 and so is
exact, in whatever order and on however many threads the matrix library adds them up.
"""

import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from bura.bots.v1.features import FEATURES, POSITION_FEATURES
from bura.kernel.bits import PACK_SIZE, Ints
from bura.kernel.chance import below, random_bits
from bura.kernel.encoding import ONE
from bura.kernel.moves import MOVES

Floats = NDArray[np.float64]

# The outputs, all logits: how much each choice is liked, the chance of winning after each, and
# for each card (suits in `suit_order`) the chances that it is in their hand and in my pile.
# Only training reads that belief: having to learn it shapes what the layers below notice.
POLICY = slice(0, MOVES)
WIN_CHANCES = slice(MOVES, 2 * MOVES)
BELIEF = slice(2 * MOVES, 2 * MOVES + 2 * PACK_SIZE)
OUTPUTS = BELIEF.stop

UNIT = 1 << 11  # the whole number that stands for 1.0, in weights and in activations
_LARGEST_ACTIVATION = 1 << 24
_WIDEST_LAYER = 1 << 13  # times that, times a 16-bit weight, is under 2**53

# exp(-gap / 32) in whole numbers, for a logit that is `gap` 32nds under the best. A choice that
# is less than about a fiftieth as likely as the best is never made.
_STEPS_PER_NAT = 32
_ODDS = np.array([(63**gap << 20) // 65**gap for gap in range(4 * _STEPS_PER_NAT)] + [0])


class Observations(NamedTuple):
    """What `observe` writes, a row for each decision."""

    features: NDArray[np.uint8]
    moves: Ints
    is_open: NDArray[np.bool_]


class BadWeights(ValueError):
    """A file that does not hold a network."""


@dataclass(frozen=True, eq=False)
class Network:
    """Layers with ReLU between them. Each matrix has a row for each input, then one of biases."""

    layers: tuple[Floats, ...]

    @staticmethod
    def rounded(layers: list[Any]) -> "Network":
        limit = np.iinfo(np.int16).max
        scaled = (np.rint(np.asarray(layer, np.float64) * UNIT) for layer in layers)
        return Network(tuple(np.clip(layer, -limit, limit) for layer in scaled))

    @staticmethod
    def load(path: Path) -> "Network":
        try:
            with path.open("rb") as file, np.load(file) as arrays:
                layers = [arrays[f"arr_{index}"] for index in range(len(arrays))]
        except OSError as error:
            raise BadWeights(f"cannot read {path}: {error.strerror or error}") from error
        except (BadZipFile, EOFError, KeyError, TypeError, ValueError, zlib.error):
            layers = []
        if not _fit_together(layers):
            raise BadWeights(f"{path} does not hold weights that `bura train` wrote")
        return Network(tuple(layer.astype(np.float64) for layer in layers))

    def save(self, path: Path) -> None:
        with path.open("wb") as file:
            np.savez_compressed(file, *(layer.astype(np.int16) for layer in self.layers))

    @property
    def inputs(self) -> int:
        return len(self.layers[0]) - 1

    def outputs(self, features: NDArray[np.uint8], wanted: slice) -> Ints:
        """Those outputs for each row of features, in `UNIT`s."""
        signal = features[:, : self.inputs].astype(np.float64)
        signal *= UNIT // ONE
        for layer in self.layers[:-1]:
            signal = np.clip(_apply(layer, signal), 0, _LARGEST_ACTIVATION)
        return _apply(self.layers[-1][:, wanted], signal).astype(np.int64)


def odds(logits: Ints, is_open: NDArray[np.bool_], temperature_percent: int) -> Ints:
    """Whole numbers in proportion to each choice's chance of being made."""
    logits = np.where(is_open, logits, -(1 << 44))
    gaps = (logits.max(axis=1, keepdims=True) - logits) * (100 * _STEPS_PER_NAT)
    chances: Ints = _ODDS[np.minimum(gaps // (UNIT * temperature_percent), len(_ODDS) - 1)]
    return chances


def pick(chances: Ints, keys: Ints) -> Ints:
    """A column for each row, drawn by that row's key."""
    running = chances.cumsum(axis=1)
    draws = below(random_bits(keys, np.zeros_like(keys)), running[:, -1])
    columns: Ints = (running <= draws[:, None]).sum(axis=1)
    return columns


def _apply(layer: Floats, signal: Floats) -> Floats:
    sums: Floats = signal @ layer[:-1]
    sums *= 1 / UNIT
    np.floor(sums, out=sums)
    sums += layer[-1]
    return sums


def _fit_together(layers: list[Any]) -> bool:
    if not layers or any(np.ndim(layer) != 2 or layer.dtype != np.int16 for layer in layers):
        return False
    inputs = [len(layer) - 1 for layer in layers]
    return (
        inputs[0] in (POSITION_FEATURES, FEATURES)
        and max(inputs) <= _WIDEST_LAYER
        and [layer.shape[1] for layer in layers] == [*inputs[1:], OUTPUTS]
    )
