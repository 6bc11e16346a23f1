"""Work on ratings that is too long for one transaction. Any server may carry it on."""

from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, exists, insert, select, tuple_

from bura.store.ratings.tables import backlog, replays, voids
from bura.store.statement import Statement
from bura.store.upsert import upsert


class Void(NamedTuple):
    player_id: str
    game: str
    first: int
    last: int


class Replay(NamedTuple):
    player_id: str
    game: str
    first: int


_HAS_BACKLOG = Statement(select(exists().select_from(backlog)))
_HAS_ANY = Statement(select(*(exists().select_from(each) for each in (backlog, voids, replays))))
_QUEUE = Statement(insert(backlog))
_PUT_VOID = upsert(voids)
_PUT_REPLAY = upsert(replays)
_IS_THE_REPLAY = (replays.c.player_id == bindparam("player")) & (replays.c.game == bindparam("of"))
_REPLAY_FROM = Statement(select(replays.c.first).where(_IS_THE_REPLAY))
_REMOVE_REPLAY = Statement(delete(replays).where(_IS_THE_REPLAY))


def has_any(connection: Connection) -> bool:
    return any(_HAS_ANY.first(connection))


def has_backlog(connection: Connection) -> bool:
    return bool(_HAS_BACKLOG.first(connection)[0])


def queue(connection: Connection, game_id: str, ended_ms: int) -> None:
    _QUEUE.run(connection, game_id=game_id, ended_ms=ended_ms)


def take_games(connection: Connection, most: int) -> list[str]:
    """Remove the backlog's oldest, and return their ids in the order that they ended."""
    key = backlog.c["ended_ms", "game_id"]
    oldest = select(*key).order_by(*key).limit(most).correlate(None)
    taken = connection.execute(delete(backlog).where(tuple_(*key).in_(oldest)).returning(*key))
    return [game_id for _, game_id in sorted(taken)]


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
    asked = _REPLAY_FROM.first(connection, player=replay.player_id, of=replay.game)
    if not asked or replay.first < asked[0]:
        put_replay(connection, replay)


def put_replay(connection: Connection, replay: Replay) -> None:
    _PUT_REPLAY.run(connection, **replay._asdict())


def next_replay(connection: Connection) -> Replay | None:
    row = connection.execute(select(replays).limit(1)).first()
    return Replay(*row) if row else None


def remove_replay(connection: Connection, replay: Replay) -> None:
    _REMOVE_REPLAY.run(connection, player=replay.player_id, of=replay.game)
