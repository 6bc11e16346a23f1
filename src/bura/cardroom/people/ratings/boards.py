"""Ratings as they are shown, and the leaderboards."""

from typing import NamedTuple

from bura.cardroom.people.ratings.estimate import is_provisional
from bura.cardroom.people.ratings.weights import SEVERAL
from bura.cardroom.transaction import Transaction
from bura.rules import Rules
from bura.rules.options import DEFAULT_GAME
from bura.store.ratings import current

LEADERBOARD_SIZE = 100


class Rating(NamedTuple):
    value: int
    is_provisional: bool


class Leader(NamedTuple):
    name: str
    is_bot: bool
    rating: int
    is_provisional: bool
    rated_games: int


def rating_in(tx: Transaction, player_id: str, rules: Rules) -> Rating | None:
    """In that game of the family, whatever its options. None before any rated game of it."""
    stored = current.get(tx.connection, player_id, rules.name)
    return Rating(round(stored.mean), is_provisional(stored.deviation)) if stored else None


def leaderboard(tx: Transaction, game: str = DEFAULT_GAME, *, bots: bool = False) -> list[Leader]:
    best = current.best(
        tx.connection, game, bots=bots, least_opponents=SEVERAL, most=LEADERBOARD_SIZE
    )
    return [
        Leader(name, bots, round(stored.mean), is_provisional(stored.deviation), stored.games)
        for name, stored in best
    ]
