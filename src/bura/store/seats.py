"""Who sat at which game."""

from collections.abc import Iterator
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from bura.store import games as stored_games
from bura.store.games import Game
from bura.store.schema import games, seats
from bura.store.statement import Statement


class Seating(NamedTuple):
    number: int
    balance_after: int | None
    game: Game


_SEATED = stored_games.ALL.join_from(seats, games).where(seats.c.player_id == bindparam("player"))
_IS_UNSETTLED = seats.c.balance_after.is_(None)
_ADD = Statement(
    insert(seats).values(player_id=bindparam("player"), game_id=bindparam("game")).inline()
)
_SETTLE = Statement(
    update(seats)
    .where(seats.c.player_id == bindparam("player"), seats.c.game_id == bindparam("game"))
    .where(_IS_UNSETTLED)
    .values(balance_after=bindparam("balance"))
)
# Ordered by a column of `games`, so that the planner cannot walk all the player's seats.
_UNFINISHED = Statement(
    _SEATED.where(_IS_UNSETTLED).order_by(games.c.created_ms.desc()).limit(bindparam("most"))
)
_COUNT_OPEN = Statement(
    _SEATED.with_only_columns(func.count()).where(_IS_UNSETTLED, games.c.deck.is_(None))
)


def add(connection: Connection, player_id: str, game_id: str) -> None:
    _ADD.run(connection, player=player_id, game=game_id)


def settle(connection: Connection, player_id: str, game_id: str, balance_after: int) -> None:
    _SETTLE.run(connection, player=player_id, game=game_id, balance=balance_after)


def unfinished(connection: Connection, player_id: str, most: int) -> list[Game]:
    """The player's running games and open offers, newest first."""
    return [Game(*row) for row in _UNFINISHED.run(connection, player=player_id, most=most)]


def count_open(connection: Connection, player_id: str) -> int:
    return int(_COUNT_OPEN.first(connection, player=player_id)[0])


def history(
    connection: Connection, player_id: str, before: int | None, most: int
) -> Iterator[Seating]:
    """The player's dealt games, newest first, from below a `Seating.number`."""
    query = _SEATED.add_columns(seats.c.number, seats.c.balance_after)
    if before is not None:
        query = query.where(seats.c.number < before)
    query = query.where(games.c.deck.is_not(None)).order_by(seats.c.number.desc()).limit(most)
    for *game, number, balance_after in connection.execute(query, {"player": player_id}).all():
        yield Seating(number, balance_after, Game(*game))


def balance_after(connection: Connection, player_id: str, game_id: str) -> int | None:
    """None until the game is settled."""
    query = select(seats.c.balance_after).where(
        seats.c.player_id == player_id, seats.c.game_id == game_id
    )
    balance: int | None = connection.scalar(query.order_by(seats.c.number.desc()).limit(1))
    return balance


def forget(connection: Connection, player_id: str) -> None:
    """Take the player's name off their games, and drop the list of them."""
    theirs = games.c.id.in_(select(seats.c.game_id).where(seats.c.player_id == player_id))
    for role in ("creator", "opponent"):
        named = update(games).where(theirs, games.c[f"{role}_id"] == player_id)
        connection.execute(named.values({f"{role}_name": None}))
    connection.execute(delete(seats).where(seats.c.player_id == player_id))
