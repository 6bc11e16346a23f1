"""Games, and who sat at them."""

from collections.abc import Iterator
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, insert, select, update

from bura.store.schema import games, seats


class Game(NamedTuple):
    """A whole game, secret and deck included. Players get a `GameView` of it."""

    id: str
    status: str
    version: int
    stake: int
    rules: str
    secret: str
    creator_id: str
    creator_seed: str
    created_ms: int
    creator_seat: int | None = None
    opponent_id: str | None = None  # None for the computer
    opponent_seed: str | None = None
    bot: str | None = None
    deck: str | None = None
    actions: str = ""  # a line each
    winner: int | None = None
    reason: str | None = None
    ended_ms: int | None = None
    due_ms: int | None = None  # when the table next acts by itself


class Seating(NamedTuple):
    number: int
    balance_after: int | None
    game: Game


_ALL = select(*games.c[Game._fields])
_GET = _ALL.where(games.c.id == bindparam("id"))
_LOCK = _GET.with_for_update(key_share=True)
_UPDATE = update(games).where(games.c.id == bindparam("game_id"))
_SEATED = _ALL.join_from(seats, games).where(seats.c.player_id == bindparam("player_id"))
_IS_UNSETTLED = seats.c.balance_after.is_(None)
_SETTLE_SEAT = update(seats).where(
    seats.c.player_id == bindparam("player"), seats.c.game_id == bindparam("game"), _IS_UNSETTLED
)


def add(connection: Connection, game: Game) -> None:
    connection.execute(insert(games), game._asdict())


def get(connection: Connection, game_id: str) -> Game | None:
    row = connection.execute(_GET, {"id": game_id}).first()
    return Game(*row) if row else None


def lock(connection: Connection, game_id: str) -> Game | None:
    """The game, which nobody else can change until the transaction ends."""
    row = connection.execute(_LOCK, {"id": game_id}).first()
    return Game(*row) if row else None


def save(connection: Connection, old: Game, new: Game) -> None:
    """Write the fields that differ."""
    changes = {
        name: value for name, was, value in zip(Game._fields, old, new, strict=True) if value != was
    }
    connection.execute(_UPDATE, {"game_id": old.id, **changes})


def due(connection: Connection, by_ms: int, most: int) -> list[Game]:
    query = _ALL.where(games.c.due_ms <= by_ms).order_by(games.c.due_ms).limit(most)
    return [Game(*row) for row in connection.execute(query)]


def page(connection: Connection, after_id: str, most: int) -> list[Game]:
    query = _ALL.where(games.c.id > after_id).order_by(games.c.id).limit(most)
    return [Game(*row) for row in connection.execute(query)]


def add_seat(connection: Connection, player_id: str, game_id: str) -> None:
    connection.execute(insert(seats), {"player_id": player_id, "game_id": game_id})


def settle_seat(connection: Connection, player_id: str, game_id: str, balance_after: int) -> None:
    values = {"player": player_id, "game": game_id, "balance_after": balance_after}
    connection.execute(_SETTLE_SEAT, values)


def unfinished(connection: Connection, player_id: str, most: int) -> list[Game]:
    """The player's unsettled games, newest first."""
    # Ordered by a column of `games`, so that the planner cannot walk all the player's seats.
    query = _SEATED.where(_IS_UNSETTLED).order_by(games.c.created_ms.desc()).limit(most)
    return [Game(*row) for row in connection.execute(query, {"player_id": player_id})]


def history(
    connection: Connection, player_id: str, before: int | None, most: int
) -> Iterator[Seating]:
    """The player's games, newest first, from below a `Seating.number`."""
    query = _SEATED.add_columns(seats.c.number, seats.c.balance_after)
    if before is not None:
        query = query.where(seats.c.number < before)
    query = query.order_by(seats.c.number.desc()).limit(most)
    for *game, number, balance_after in connection.execute(query, {"player_id": player_id}):
        yield Seating(number, balance_after, Game(*game))
