"""Players' reports that wait for an operator. One that is resolved moves to the log of acts."""

from typing import NamedTuple

from sqlalchemy import (
    BigInteger,
    Column,
    ColumnElement,
    Connection,
    ForeignKey,
    Table,
    Text,
    delete,
    func,
    insert,
    select,
    true,
)

from bura.store.schema import SERIAL, accounts, metadata

reports = Table(
    "reports",
    metadata,
    Column("number", SERIAL, primary_key=True),
    Column("reporter_id", Text, ForeignKey("players.id"), nullable=False, index=True),
    Column("player_id", Text, ForeignKey("players.id"), nullable=False, index=True),
    Column("text", Text, nullable=False),
    Column("created_ms", BigInteger, nullable=False),
    sqlite_autoincrement=True,  # or an old page could resolve a new report that took its number
)


class Report(NamedTuple):
    number: int
    player: str
    reporter: str | None  # None for a guest
    text: str
    created_ms: int


_reporters = accounts.alias("reporters")
_ALL = (
    select(reports.c.number, accounts.c.name, _reporters.c.name, *reports.c["text", "created_ms"])
    .join_from(reports, accounts, accounts.c.player_id == reports.c.player_id)
    .outerjoin(_reporters, _reporters.c.player_id == reports.c.reporter_id)
    .order_by(reports.c.number)
)


def add(connection: Connection, reporter_id: str, player_id: str, text: str, now_ms: int) -> None:
    row = {"reporter_id": reporter_id, "player_id": player_id, "text": text, "created_ms": now_ms}
    connection.execute(insert(reports), row)


def waiting(
    connection: Connection, *, by: str | None = None, about: str | None = None
) -> list[Report]:
    """The oldest first."""
    return [Report(*row) for row in connection.execute(_ALL.where(_matches(by, about)))]


def count(connection: Connection, *, by: str | None = None, about: str | None = None) -> int:
    query = select(func.count()).select_from(reports).where(_matches(by, about))
    return connection.execute(query).scalar_one()


def remove(connection: Connection, number: int) -> None:
    connection.execute(delete(reports).where(reports.c.number == number))


def remove_all_of(connection: Connection, player_id: str) -> None:
    is_theirs = _matches(player_id, None) | _matches(None, player_id)
    connection.execute(delete(reports).where(is_theirs))


def _matches(by: str | None, about: str | None) -> ColumnElement[bool]:
    is_by = true() if by is None else reports.c.reporter_id == by
    return is_by & (true() if about is None else reports.c.player_id == about)
