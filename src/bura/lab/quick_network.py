"""A network for measurements that need many games, and not the same moves on every machine."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bura.bots.network import UNIT, Network
from bura.kernel.bits import Ints
from bura.kernel.encoding import ONE


@dataclass(frozen=True, eq=False)
class QuickNetwork(Network):
    """In 32-bit floats, which is about three times as fast. Outputs differ in their last places."""

    @staticmethod
    def of(network: Network) -> "QuickNetwork":
        layers: Any = tuple((layer / UNIT).astype(np.float32) for layer in network.layers)
        return QuickNetwork(layers)

    def outputs(self, features: NDArray[np.uint8], wanted: slice) -> Ints:
        signal: Any = np.multiply(features[:, : self.inputs], 1 / ONE, dtype=np.float32)
        for layer in self.layers[:-1]:
            signal = signal @ layer[:-1]
            signal += layer[-1]
            np.maximum(signal, 0, out=signal)
        last = self.layers[-1][:, wanted]
        outputs: Ints = (UNIT * (signal @ last[:-1] + last[-1])).astype(np.int64)
        return outputs
