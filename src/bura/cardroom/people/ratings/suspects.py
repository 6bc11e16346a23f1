"""Pairs that may be trading results. A flag is for an operator to judge, and changes nothing."""

from typing import NamedTuple

from bura.cardroom.people.ratings.weights import SEVERAL
from bura.cardroom.transaction import Transaction
from bura.store.ratings import pairs
from bura.store.ratings.pairs import Rivalry

MOST_LISTED = 50

_MOST_WEIGHED = 1_000
_LEAST_GAMES = 5
_GIVEN_UP = 0.6
_ONE_SIDED = 0.9
# How many one-sided games it takes. The champion wins five matches in six against `steady`.
_AGAINST_A_LONER, _AGAINST_ANYBODY = 8, 25


class SuspectPair(NamedTuple):
    first: str  # the name of the one with more wins
    second: str
    games: int
    first_wins: int
    second_wins: int
    given_up: int  # resigned, or lost on time, by either


def suspect_pairs(tx: Transaction) -> list[SuspectPair]:
    """The most suspect first. It reads every pair, so it is not for a write."""
    found = pairs.rivalries(
        tx.connection,
        least_games=_LEAST_GAMES,
        given_up=_GIVEN_UP,
        one_sided=_ONE_SIDED,
        most=_MOST_WEIGHED,
    )
    suspects = [SuspectPair(*each[:-1]) for each in found if is_suspect(each)]
    suspects.sort(key=lambda pair: (pair.second_wins - pair.first_wins - pair.given_up, pair))
    return suspects[:MOST_LISTED]


def is_suspect(rivalry: Rivalry) -> bool:
    games = rivalry.games
    if games >= _LEAST_GAMES and rivalry.given_up >= _GIVEN_UP * games:
        return True
    least = _AGAINST_A_LONER if rivalry.second_others < SEVERAL else _AGAINST_ANYBODY
    return games >= least and rivalry.first_wins >= _ONE_SIDED * games
