"""How a deal ended."""

from dataclasses import dataclass
from enum import StrEnum


class Reason(StrEnum):
    CLAIM = "claim"
    FALSE_CLAIM = "false_claim"
    BURA = "bura"
    MOSCOW = "moscow"
    EXHAUSTED = "exhausted"


@dataclass(frozen=True, slots=True)
class Result:
    """The winning seat (None for a draw), the reason, and both piles' full points."""

    winner: int | None
    reason: Reason
    points: tuple[int, int]
