"""A trained network, quantised to integers so that every processor gives the same answer.

The whole numbers are held in 64-bit floats. Every product and sum stays under 2**53 and so is
exact, in whatever order and on however many threads the matrix library adds them up.
"""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from bura.kernel.bits import Ints
from bura.kernel.chance import below, random_bits
from bura.kernel.encoding import ONE

Floats = NDArray[np.float64]

UNIT = 1 << 11  # the whole number that stands for 1.0, in weights and in activations
LARGEST_ACTIVATION = 1 << 24
_WIDEST_LAYER = 1 << 13  # times that, times a 16-bit weight, is under 2**53

# exp(-gap / 32) in whole numbers, for a logit that is `gap` 32nds under the best. A choice that
# is less than about a fiftieth as likely as the best is never made.
_STEPS_PER_NAT = 32
_ODDS = np.array([(63**gap << 20) // 65**gap for gap in range(4 * _STEPS_PER_NAT)] + [0])


class Observations(NamedTuple):
    """What `observe` writes, a row for each decision."""

    features: NDArray[np.uint8]
    moves: NDArray[np.int8]
    is_open: NDArray[np.bool_]


class BadWeights(ValueError):
    """A file that does not hold a network."""

    @staticmethod
    def at(path: Path) -> "BadWeights":
        return BadWeights(f"{path} does not hold weights that `bura train` wrote")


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
    def from_arrays(arrays: Mapping[str, Any], prefix: str) -> "Network | None":
        """The layers that are named so, if they make a network."""
        count = sum(name.startswith(prefix) for name in arrays)
        layers = [arrays.get(f"{prefix}{index}") for index in range(count)]
        if not _fit_together(layers):
            return None
        return Network(tuple(np.asarray(layer, np.float64) for layer in layers))

    def to_arrays(self, prefix: str) -> dict[str, Any]:
        return {f"{prefix}{i}": layer.astype(np.int16) for i, layer in enumerate(self.layers)}

    @property
    def shape(self) -> tuple[int, int]:
        """How many inputs and outputs it has."""
        return self.inputs, self.layers[-1].shape[1]

    @property
    def inputs(self) -> int:
        return len(self.layers[0]) - 1

    def outputs(self, features: NDArray[np.uint8], wanted: slice) -> Ints:
        """Those outputs for each row of features, in `UNIT`s."""
        signal = features[:, : self.inputs].astype(np.float64)
        signal *= UNIT // ONE
        for layer in self.layers[:-1]:
            signal = np.clip(_apply(layer, signal), 0, LARGEST_ACTIVATION)
        return _apply(self.layers[-1][:, wanted], signal).astype(np.int64)


def read_arrays(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file, np.load(file) as arrays:
            return dict(arrays)
    except OSError as error:
        raise BadWeights(f"cannot read {path}: {error.strerror or error}") from error
    except (BadZipFile, EOFError, KeyError, TypeError, ValueError, zlib.error):
        raise BadWeights.at(path) from None


def write_arrays(path: Path, arrays: Mapping[str, Any]) -> None:
    """Written aside and then renamed, so that an interruption leaves the last file whole."""
    partial = path.with_suffix(".partial")
    with partial.open("wb") as file:
        np.savez_compressed(file, **arrays)
    partial.replace(path)


def to_chances(logits: Any) -> Floats:
    chances: Floats = 0.5 + 0.5 * np.tanh(logits / (2 * UNIT))
    return chances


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
    return max(inputs) <= _WIDEST_LAYER and [each.shape[1] for each in layers[:-1]] == inputs[1:]
