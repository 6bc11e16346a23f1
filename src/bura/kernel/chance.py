"""Random numbers without state: the same key and counter give the same bits on any machine."""

from hashlib import sha256
from typing import Any

import numpy as np

from bura.kernel.compilable import inlined


def to_key(seed: int, purpose: str = "") -> int:
    """A key for any integer, however large or negative. Keys fit a signed 64-bit word."""
    return int.from_bytes(sha256(f"{purpose}{seed}".encode()).digest()[:8]) >> 1


@inlined
def random_bits(key: Any, counter: Any) -> Any:
    """SplitMix64's output for that counter, as a signed word that can serve as another key.

    It takes compiled integers or NumPy arrays. Python's own integers do not wrap around.
    """
    word = np.uint64(key) + np.uint64(counter + 1) * np.uint64(0x9E3779B97F4A7C15)
    word = (word ^ word >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    word = (word ^ word >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return np.int64(word ^ word >> np.uint64(31))


@inlined
def below(bits: Any, limit: Any) -> Any:
    """A number from 0 to `limit - 1`, for a limit under 2**31. The bias is `limit / 2**32`."""
    return (bits & 0xFFFFFFFF) * limit >> 32


def to_word(seed: int) -> int:
    """The seed's last 64 bits, as a signed word."""
    return (int(seed) + (1 << 63)) % (1 << 64) - (1 << 63)


def position_keys(seeds: Any, hands: Any, tables: Any, stocks: Any, calls: Any) -> Any:
    """Keys for arrays of decisions. One seed used for a whole deal still gives independent keys."""
    return random_bits(seeds, hands + 3 * tables + (stocks << 40) + (calls << 48))
