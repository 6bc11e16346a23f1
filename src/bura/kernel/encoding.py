"""Writing numbers for a network into a blank row of bytes.

Each writer returns the place after what it wrote.
"""

from typing import Any

from bura.kernel.bits import RANKS, rank_of
from bura.kernel.compilable import inlined

ONE = 32  # the byte that stands for 1.0

# This mask changes nothing, but spares the compiled code its tests for a negative number.
_SMALL = (1 << 24) - 1


@inlined
def fill(out: Any, value: int) -> None:
    for i in range(len(out)):
        out[i] = value


@inlined
def flag(out: Any, at: int, is_set: int) -> int:
    out[at & _SMALL] = ONE if is_set else 0
    return at + 1


@inlined
def share(out: Any, at: int, part: int, whole: int) -> int:
    out[at & _SMALL] = min((ONE * part & _SMALL) // (max(whole, 1) & _SMALL), 255)
    return at + 1


@inlined
def one_of(out: Any, at: int, choice: int, choices: int) -> int:
    """A flag for each choice. A choice out of range sets none."""
    if 0 <= choice < choices:
        out[at + choice & _SMALL] = ONE
    return at + choices


@inlined
def gauge(out: Any, at: int, amount: int, step: int, steps: int) -> int:
    """Thermometer encoding, in which each byte stands for `step` of the amount."""
    whole, part = divmod(min(max(amount, 0), step * steps) & _SMALL, step)
    for i in range(whole):
        out[at + i & _SMALL] = ONE
    if part:
        out[at + whole & _SMALL] = ONE * part // step
    return at + steps


@inlined
def card_face(out: Any, at: int, card: int, trumps: int) -> int:
    at = one_of(out, at, rank_of(card) if card else -1, RANKS)
    return flag(out, at, card & trumps)
