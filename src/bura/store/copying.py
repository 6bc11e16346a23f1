"""Copying a whole database: backups, restores, and moves between SQLite and PostgreSQL."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from sqlalchemy import Connection, MetaData, Table, delete, func, insert, inspect, select

from bura.store import migrations
from bura.store.database import Database
from bura.store.errors import StorageError, reporting

_ROWS_AT_ONCE = 2_000


def copy(source: Database, target: Database, new_secret: Callable[[], str] | None = None) -> int:
    """Copy one snapshot into an empty database, all or nothing. Returns the number of rows.

    The tables are read as they are, so a backup can be taken before an upgrade migrates them.
    With `new_secret`, each player's next secret is drawn again.
    """
    with ExitStack() as reading:
        old = reading.enter_context(source.reading())
        revision = migrations.revision_of(old)
        with target.writing() as new:
            if migrations.revision_of(new) is not None:
                raise StorageError(f"the database {target.name} is not empty; choose a new one")
            migrations.upgrade(new, revision or "head")
            rows = _copy_tables(old, source.name, new, new_secret)
            reading.close()  # PostgreSQL would end it for idling through a long commit
    _fold_log_in(target)
    return rows


@contextmanager
def up_to_date(database: Database) -> Iterator[Database]:
    """The database with today's tables. An older one is left alone, and a copy is migrated."""
    if database.revision() == migrations.newest():
        yield database
        return
    with (
        TemporaryDirectory(prefix="bura-copy-") as folder,
        Database.open(str(Path(folder, "migrated.sqlite3")), migrate=False) as migrated,
    ):
        copy(database, migrated)
        migrated.migrate()
        yield migrated


def _copy_tables(
    old: Connection, old_name: str, new: Connection, new_secret: Callable[[], str] | None
) -> int:
    tables = MetaData()
    tables.reflect(new)
    count = 0
    for table in tables.sorted_tables:
        new.execute(delete(table))  # the rows that a migration starts a table with
        before = count
        for rows in _read_table(old, old_name, table.name):
            if new_secret and table.name == "players":
                rows = [row | {"next_secret": new_secret()} for row in rows]
            new.execute(insert(table), rows)
            count += len(rows)
        _resume_numbering(new, table)
        if count - before > _ROWS_AT_ONCE:
            _gather_statistics(new, table)
    return count


def _read_table(old: Connection, name: str, table: str) -> Iterator[list[dict[str, Any]]]:
    # The target's transaction is open around this, and would report a failure as its own.
    with reporting(old.engine, name):
        if not inspect(old).has_table(table):
            raise StorageError(f"the database {name} is damaged (it has no table {table})")
        every_row = select(Table(table, MetaData(), autoload_with=old, resolve_fks=False))
        found = old.execute(every_row, execution_options={"yield_per": _ROWS_AT_ONCE})
        for part in found.mappings().partitions(_ROWS_AT_ONCE):
            yield [dict(row) for row in part]


def _fold_log_in(database: Database) -> None:
    """Closing a SQLite file does this too, but says nothing if the disk has no room for it."""
    with database.reading() as connection:
        if connection.dialect.name == "sqlite":
            connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").all()


def _resume_numbering(connection: Connection, table: Table) -> None:
    """PostgreSQL does not count the numbers that rows bring with them."""
    column = table.autoincrement_column
    if column is not None and connection.dialect.name == "postgresql":
        sequence = func.pg_get_serial_sequence(table.name, column.name)
        connection.execute(select(func.setval(sequence, func.max(column))))


def _gather_statistics(connection: Connection, table: Table) -> None:
    """Without them, PostgreSQL plans badly for a large table until autovacuum reaches it."""
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql(f"ANALYZE {table.name}")
