"""Where a rating's graph puts each game, in a box that the page stretches to fit."""

from collections.abc import Sequence
from math import ceil, floor
from typing import NamedTuple

from bura.cardroom.people.ratings.careers import Point

SIZE = 100

_ROUND = 50
_LINES = 4  # gaps between the rules, each a multiple of `_ROUND`


class Graph(NamedTuple):
    marks: list[int]  # evenly spaced, from the top to the bottom
    line: str  # as SVG's `points`
    band: str  # a deviation either side


def draw(points: Sequence[Point]) -> Graph:
    """Of two points or more."""
    low = floor(min(each.rating - each.deviation for each in points) / _ROUND) * _ROUND
    highest = max(each.rating + each.deviation for each in points)
    gap = ceil((highest - low) / _LINES / _ROUND) * _ROUND
    low -= (low + _LINES * gap - ceil(highest)) // (2 * _ROUND) * _ROUND  # share the spare room
    top = low + _LINES * gap

    def placed(deviations: int) -> list[str]:
        return [
            f"{SIZE * place / (len(points) - 1):.1f},"
            f"{SIZE * (top - each.rating - deviations * each.deviation) / (top - low):.1f}"
            for place, each in enumerate(points)
        ]

    marks = list(range(top, low - 1, -gap))
    return Graph(marks, " ".join(placed(0)), " ".join(placed(1) + placed(-1)[::-1]))
