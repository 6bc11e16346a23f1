"""Operators, bans, and the log of operators' acts."""

from typing import NamedTuple

from sqlalchemy import (
    BigInteger,
    Column,
    Connection,
    ForeignKey,
    Table,
    Text,
    bindparam,
    insert,
    select,
)

from bura.store.schema import SERIAL, metadata
from bura.store.statement import Statement

operators = Table(
    "operators",
    metadata,
    Column("player_id", Text, ForeignKey("players.id"), primary_key=True),
)

bans = Table(
    "bans",
    metadata,
    Column("player_id", Text, ForeignKey("players.id"), primary_key=True),
    Column("created_ms", BigInteger, nullable=False, server_default="0"),
)

acts = Table(
    "acts",
    metadata,
    Column("number", SERIAL, primary_key=True),
    Column("operator_id", Text, ForeignKey("players.id")),  # null for the command line
    Column("operator_name", Text),  # as it was, so that no rename or erasure disowns an act
    Column("act", Text, nullable=False),
    Column("subject", Text, nullable=False, index=True),  # a player's or a tournament's id, or ""
    Column("detail", Text, nullable=False),
    Column("created_ms", BigInteger, nullable=False),
)


class Act(NamedTuple):
    operator_id: str | None
    operator_name: str | None
    act: str
    subject: str
    detail: str
    created_ms: int


_IS_OPERATOR = Statement(select(operators).where(operators.c.player_id == bindparam("player")))
_IS_BANNED = Statement(select(bans.c.player_id).where(bans.c.player_id == bindparam("player")))


def is_operator(connection: Connection, player_id: str) -> bool:
    return _IS_OPERATOR.first(connection, player=player_id) is not None


def is_banned(connection: Connection, player_id: str) -> bool:
    return _IS_BANNED.first(connection, player=player_id) is not None


def add_act(connection: Connection, act: Act) -> None:
    connection.execute(insert(acts), act._asdict())
