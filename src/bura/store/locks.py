"""Taking turns over something that has no row to lock yet."""

from sqlalchemy import Connection, text

from bura.store.statement import Statement

_TAKE = Statement(text("SELECT pg_advisory_xact_lock(hashtextextended(:name, 0))"))


def take(connection: Connection, name: str) -> None:
    """Wait for any other transaction that took this name. SQLite's writers already take turns."""
    if connection.dialect.name == "postgresql":
        _TAKE.run(connection, name=name)
