"""Work on ratings that is too long for one transaction. Any server may carry it on."""

from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, exists, insert, select, text

from bura.store.ratings.tables import backlog, replays, voids
from bura.store.statement import Statement
from bura.store.upsert import upsert


class Void(NamedTuple):
    player_id: str
    game: str
    first: int
    until_ms: int


class Replay(NamedTuple):
    player_id: str
    game: str
    first: int


# By the index: asked whether any row exists, PostgreSQL would read through all the deleted ones.
_OLDEST = Statement(select(backlog).order_by(*backlog.c).limit(bindparam("most")))
_HAS_OTHER_WORK = Statement(select(exists().select_from(voids) | exists().select_from(replays)))
_IS_THE_GAME = (backlog.c.ended_ms == bindparam("at")) & (backlog.c.game_id == bindparam("id"))
_FIND = Statement(select(backlog.c.game_id).where(_IS_THE_GAME))
_TAKE = Statement(delete(backlog).where(_IS_THE_GAME))
_QUEUE = Statement(insert(backlog))
_PUT_VOID = upsert(voids)
# It always writes, so that it takes turns with a server that has taken that replay.
_ASK_FOR_REPLAY = Statement(
    text(
        "INSERT INTO rating_replays VALUES (:player_id, :game, :first) "
        "ON CONFLICT (player_id, game) DO UPDATE SET first = CASE "
        "WHEN excluded.first < rating_replays.first THEN excluded.first "
        "ELSE rating_replays.first END"
    )
)


def has_any(connection: Connection) -> bool:
    return has_backlog(connection) or bool(_HAS_OTHER_WORK.first(connection)[0])


def has_backlog(connection: Connection) -> bool:
    return _OLDEST.first(connection, most=1) is not None


def is_queued(connection: Connection, game_id: str, ended_ms: int) -> bool:
    return _FIND.first(connection, at=ended_ms, id=game_id) is not None


def queue(connection: Connection, game_id: str, ended_ms: int) -> None:
    _QUEUE.run(connection, game_id=game_id, ended_ms=ended_ms)


def oldest_games(connection: Connection, most: int) -> list[str]:
    """The ids at the head of the backlog, in the order that those games ended."""
    return [game_id for _, game_id in _OLDEST.run(connection, most=most).fetchall()]


def take_game(connection: Connection, game_id: str, ended_ms: int) -> None:
    _TAKE.run(connection, at=ended_ms, id=game_id)


def put_void(connection: Connection, void: Void) -> None:
    _PUT_VOID.run(connection, **void._asdict())


def next_void(connection: Connection) -> Void | None:
    row = connection.execute(select(voids).limit(1)).first()
    return Void(*row) if row else None


def voided_games(connection: Connection, player_id: str) -> set[str]:
    """The games of the family in which the player's results are being voided."""
    return set(connection.scalars(select(voids.c.game).where(voids.c.player_id == player_id)))


def remove_void(connection: Connection, void: Void) -> None:
    is_it = (voids.c.player_id == void.player_id) & (voids.c.game == void.game)
    connection.execute(delete(voids).where(is_it))


def ask_for_replay(connection: Connection, replay: Replay) -> None:
    """One that is already asked for from an earlier result stays as it is."""
    _ASK_FOR_REPLAY.run(connection, **replay._asdict())


def next_replay(connection: Connection) -> Replay | None:
    row = connection.execute(select(replays).limit(1)).first()
    return Replay(*row) if row else None


def take_replay(connection: Connection, player_id: str, game: str) -> int:
    """Remove it, and return its `first`."""
    is_it = (replays.c.player_id == player_id) & (replays.c.game == game)
    taken = connection.execute(delete(replays).where(is_it).returning(replays.c.first))
    return int(taken.scalar_one())
