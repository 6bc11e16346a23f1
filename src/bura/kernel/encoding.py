"""Writing numbers for a network as bytes. Each writer returns the place after what it wrote."""

from typing import Any

from bura.kernel.bits import RANKS, rank_of
from bura.kernel.compilable import inlined

ONE = 32  # the byte that stands for 1.0


@inlined
def flag(out: Any, at: int, is_set: int) -> int:
    out[at] = ONE if is_set else 0
    return at + 1


@inlined
def share(out: Any, at: int, part: int, whole: int) -> int:
    out[at] = min(ONE * part // max(whole, 1), 255)
    return at + 1


@inlined
def one_of(out: Any, at: int, choice: int, choices: int) -> int:
    """A flag for each choice. A choice out of range sets none."""
    for i in range(choices):
        out[at + i] = ONE if i == choice else 0
    return at + choices


@inlined
def gauge(out: Any, at: int, amount: int, step: int, steps: int) -> int:
    """An amount poured into a row of cups that hold `step` each."""
    for i in range(steps):
        out[at + i] = ONE * min(max(amount - i * step, 0), step) // step
    return at + steps


@inlined
def card_face(out: Any, at: int, card: int, trumps: int) -> int:
    at = one_of(out, at, rank_of(card) if card else -1, RANKS)
    return flag(out, at, card & trumps)
