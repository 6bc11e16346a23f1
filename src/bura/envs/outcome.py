"""What a deal is worth to a learner."""

from bura.rules import Result


def rewards(result: Result | None) -> list[float]:
    """By seat: 1 for a win, -1 for a loss, and 0 for a draw or an unfinished deal."""
    if result is None or result.winner is None:
        return [0.0, 0.0]
    return [1.0 if seat == result.winner else -1.0 for seat in (0, 1)]
