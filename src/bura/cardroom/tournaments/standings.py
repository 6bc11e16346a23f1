"""Places, from the boards' results, and the prizes that go with them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from bura.cardroom.tournaments.tournament import HALF_POINTS, State
from bura.store.boards import Board
from bura.store.tournaments import Entrant

# Per cent of the entries by place, for fields from that size up.
_SPLITS = {8: (50, 30, 20), 4: (70, 30), 0: (100,)}


class Placed(NamedTuple):
    entrant: Entrant
    place: int  # shared by those who are level on everything
    score: float
    buchholz: float  # the sum of their opponents' scores
    sonneborn_berger: float  # the scores of those whom they beat, and half of those they drew


def half_points(boards: Sequence[Board]) -> Counter[str]:
    total: Counter[str] = Counter()
    for player_id, _, won in _outcomes(boards):
        total[player_id] += won
    return total


def rank(entrants: Sequence[Entrant], boards: Sequence[Board]) -> list[Placed]:
    """Best first. Those who share a place are in the order of their entry."""
    halves = half_points(boards)
    buchholz: Counter[str] = Counter()
    sonneborn_berger: Counter[str] = Counter()
    for player_id, opponent_id, won in _outcomes(boards):
        if opponent_id:
            buchholz[player_id] += halves[opponent_id]
            sonneborn_berger[player_id] += won * halves[opponent_id]

    def merit(entrant: Entrant) -> tuple[bool, int, int, int]:
        who = entrant.player_id
        return entrant.state != State.EXPELLED, halves[who], buchholz[who], sonneborn_berger[who]

    placed: list[Placed] = []
    for (_, score, first, second), level in groupby(
        sorted(entrants, key=merit, reverse=True), merit
    ):
        place = len(placed) + 1
        placed += (Placed(each, place, score / 2, first / 2, second / 4) for each in level)
    return placed


def purses(entry: int, entrants: int) -> list[int]:
    """By place. They sum to the entries, since the first takes what rounding leaves."""
    split = next(shares for least, shares in _SPLITS.items() if entrants >= least)
    rest = [entry * entrants * share // 100 for share in split[1:]]
    return [entry * entrants - sum(rest), *rest]


def prizes(entry: int, placed: Sequence[Placed]) -> dict[str, int]:
    """Those who are level share their places' purses. The first to enter gets any odd hundredth."""
    by_place = purses(entry, len(placed))
    won: dict[str, int] = {}
    for place, sharing in groupby(placed, lambda each: each.place):
        ids = [each.entrant.player_id for each in sharing]
        share, odd = divmod(sum(by_place[place - 1 : place - 1 + len(ids)]), len(ids))
        won |= dict.fromkeys(ids, share) | {ids[0]: share + odd}
    return won


def _outcomes(boards: Sequence[Board]) -> Iterator[tuple[str, str | None, int]]:
    """For each player of each decided board: them, their opponent and their half points."""
    for board in boards:
        if board.result:
            first, second = HALF_POINTS[board.result]
            yield board.first_id, board.second_id, first
            if board.second_id:
                yield board.second_id, board.first_id, second
