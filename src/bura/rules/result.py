"""How a deal ended."""

from dataclasses import dataclass
from enum import StrEnum


class Reason(StrEnum):
    CLAIM = "claim"
    FALSE_CLAIM = "false_claim"
    BURA = "bura"
    MOSCOW = "moscow"
    EXHAUSTED = "exhausted"
    REACHED = "reached"
    COUNTED = "counted"
    FOLDED = "folded"


@dataclass(frozen=True, slots=True)
class Result:
    """The winning side (None for a draw), the reason, and each side's full points."""

    winner: int | None
    reason: Reason
    points: tuple[int, ...]
