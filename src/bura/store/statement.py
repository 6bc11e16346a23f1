"""Statements that run for every move, without SQLAlchemy's cost of about 100 µs each."""

from typing import Any

from sqlalchemy import ClauseElement, Connection


class Statement:
    """Compiled once for each kind of database, and run on the driver's own connection.

    Values go in and come out as the driver has them, so SQLite gives 0 or 1 for a boolean.
    """

    def __init__(self, sql: ClauseElement) -> None:
        self._sql = sql
        self._compiled: dict[str, tuple[str, dict[str, Any]]] = {}

    def run(self, connection: Connection, /, **values: object) -> Any:
        """The driver's cursor."""
        dialect = connection.dialect
        if dialect.name not in self._compiled:
            compiled = self._sql.compile(dialect=dialect)
            self._compiled[dialect.name] = (str(compiled), dict(compiled.params or {}))
        text, constants = self._compiled[dialect.name]
        return driver_of(connection).execute(text, constants | values)

    def first(self, connection: Connection, /, **values: object) -> Any:
        """The first row, or None. It reads to the end, which SQLite needs before it commits."""
        rows = self.run(connection, **values).fetchall()
        return rows[0] if rows else None


def driver_of(connection: Connection) -> Any:
    return connection.connection.dbapi_connection
