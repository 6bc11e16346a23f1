"""Ratings as they are shown, and the leaderboards."""

from typing import NamedTuple

from typing_extensions import TypedDict

from bura.cardroom.people.ratings.estimate import is_provisional
from bura.cardroom.people.ratings.weights import SEVERAL
from bura.cardroom.refusal import Refusal
from bura.cardroom.transaction import Transaction
from bura.rules import NotationError, Rules
from bura.rules.options import DEFAULT_GAME
from bura.store.ratings import current

LEADERBOARD_SIZE = 100


class Rating(NamedTuple):
    value: int
    is_provisional: bool


class GameRating(TypedDict):
    rating: int
    deviation: int
    is_provisional: bool
    rated_games: int
    opponents_needed: int  # for a place on the board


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


def ratings_of(tx: Transaction, player_id: str) -> dict[str, GameRating]:
    """By game, the most played first."""
    return {
        stored.game: GameRating(
            rating=round(stored.mean),
            deviation=round(stored.deviation),
            is_provisional=is_provisional(stored.deviation),
            rated_games=stored.games,
            opponents_needed=opponents_needed(tx, player_id, stored.game),
        )
        for stored in current.of(tx.connection, player_id)
    }


def opponents_needed(tx: Transaction, player_id: str, game: str) -> int:
    return max(0, SEVERAL - current.count_proven_opponents(tx.connection, player_id, game))


def game_named(typed: str) -> str:
    """A game of the family. Any options after its name are passed over, as ratings ignore them."""
    try:
        return Rules.parse(typed).name
    except NotationError as error:
        raise Refusal("bad_rules", cause=error) from None


def leaderboard(tx: Transaction, game: str = DEFAULT_GAME, *, bots: bool = False) -> list[Leader]:
    best = current.best(
        tx.connection, game, bots=bots, least_opponents=SEVERAL, most=LEADERBOARD_SIZE
    )
    return [
        Leader(name, bots, round(stored.mean), is_provisional(stored.deviation), stored.games)
        for name, stored in best
    ]
