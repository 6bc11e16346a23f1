"""What operators have set for the whole site."""

from typing import NamedTuple

from sqlalchemy import (
    BigInteger,
    Column,
    Connection,
    Table,
    Text,
    bindparam,
    delete,
    insert,
    select,
)

from bura.store.schema import metadata
from bura.store.statement import Statement

settings = Table(
    "settings",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
    Column("changed_ms", BigInteger, nullable=False),
)


class Setting(NamedTuple):
    value: str
    changed_ms: int


_GET = Statement(select(*settings.c[Setting._fields]).where(settings.c.name == bindparam("name")))


def get(connection: Connection, name: str) -> Setting | None:
    row = _GET.first(connection, name=name)
    return Setting(*row) if row else None


def put(connection: Connection, name: str, value: str, now_ms: int) -> None:
    """An empty value removes it."""
    connection.execute(delete(settings).where(settings.c.name == name))
    if value:
        connection.execute(insert(settings), {"name": name, "value": value, "changed_ms": now_ms})
