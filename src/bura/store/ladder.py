"""Each player's place on the ladder of the computer's levels."""

from typing import NamedTuple

from sqlalchemy import (
    BigInteger,
    Column,
    Connection,
    ForeignKey,
    Integer,
    Table,
    Text,
    bindparam,
    delete,
    select,
)

from bura.store.schema import metadata
from bura.store.statement import Statement
from bura.store.upsert import upsert

rungs = Table(
    "rungs",
    metadata,
    Column("player_id", Text, ForeignKey("players.id"), primary_key=True),
    Column("game", Text, primary_key=True),
    Column("level", Text, primary_key=True),
    Column("steps", Integer, nullable=False),
    Column("wins", Integer, nullable=False),
    Column("losses", Integer, nullable=False),
    Column("beaten_ms", BigInteger),
    sqlite_with_rowid=False,
)


class Rung(NamedTuple):
    game: str  # of the family
    level: str  # a bot's name, without its version
    steps: int = 0
    wins: int = 0
    losses: int = 0
    beaten_ms: int | None = None


_OF = Statement(select(*rungs.c[Rung._fields]).where(rungs.c.player_id == bindparam("player")))
_PUT = upsert(rungs)


def of(connection: Connection, player_id: str) -> list[Rung]:
    return [Rung(*row) for row in _OF.run(connection, player=player_id)]


def put(connection: Connection, player_id: str, rung: Rung) -> None:
    _PUT.run(connection, player_id=player_id, **rung._asdict())


def forget(connection: Connection, player_id: str) -> None:
    connection.execute(delete(rungs).where(rungs.c.player_id == player_id))
