"""Copying a whole database: backups, restores, and moves between SQLite and PostgreSQL."""

from collections.abc import Callable
from contextlib import ExitStack

from sqlalchemy import Connection, MetaData, Table, delete, func, insert, select

from bura.store import migrations
from bura.store.database import Database
from bura.store.errors import StorageError

_ROWS_AT_ONCE = 2_000


def copy(source: Database, target: Database, new_secret: Callable[[], str] | None = None) -> int:
    """Copy one snapshot into an empty database, all or nothing. Returns the number of rows.

    The tables are read as they are, so a backup can be taken before an upgrade migrates them.
    With `new_secret`, each player's next secret is drawn again.
    """
    with ExitStack() as reading:
        old = reading.enter_context(source.reading())
        with target.writing() as new:
            if migrations.revision_of(new) is not None:
                raise StorageError(f"the database {target.name} is not empty; choose a new one")
            rows = _copy_tables(old, new, new_secret)
            reading.close()  # PostgreSQL would end it for idling through a long commit
    _fold_log_in(target)
    return rows


def _copy_tables(old: Connection, new: Connection, new_secret: Callable[[], str] | None) -> int:
    migrations.upgrade(new, migrations.revision_of(old) or "head")
    tables, originals = MetaData(), MetaData()
    tables.reflect(new)
    originals.reflect(old)
    rows = 0
    for table in tables.sorted_tables:
        new.execute(delete(table))  # the rows that a migration starts a table with
        found = old.execute(
            select(originals.tables[table.name]), execution_options={"yield_per": _ROWS_AT_ONCE}
        )
        for part in found.mappings().partitions(_ROWS_AT_ONCE):
            copies = [dict(row) for row in part]
            if new_secret and table.name == "players":
                copies = [row | {"next_secret": new_secret()} for row in copies]
            new.execute(insert(table), copies)
            rows += len(part)
        _resume_numbering(new, table)
    return rows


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
