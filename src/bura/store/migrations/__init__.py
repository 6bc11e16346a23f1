"""Bring a database of any earlier release up to today's tables."""

from functools import cache
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, inspect

from bura.store import locks
from bura.store.errors import StorageError

ROWS_AT_ONCE = 25_000  # between two reports of a long migration's progress


def revision_of(connection: Connection) -> str | None:
    """None for an empty database."""
    return MigrationContext.configure(connection).get_current_revision()


def newest() -> str:
    return _revisions()[0]


def check_is_ours(connection: Connection, name: str) -> None:
    """Refuse, without writing, a database that this release must not touch."""
    tables = set(inspect(connection).get_table_names())
    if not tables:  # another server may be about to commit them, so a second look could differ
        return
    revision = revision_of(connection)
    if revision is None or "entries" not in tables:
        raise StorageError(f"the database {name} belongs to another program; choose another")
    if revision not in _revisions():
        raise StorageError(f"the database {name} is from a newer release of Bura; upgrade Bura")


def upgrade(connection: Connection, revision: str = "head") -> None:
    """Migrate inside the caller's transaction, so that a failure leaves nothing half done."""
    # Servers may start together, and the first one's migration may take long.
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
    locks.take(connection, "migrations")
    config = _config()
    config.attributes["connection"] = connection
    command.upgrade(config, revision)


@cache
def _revisions() -> tuple[str, ...]:
    scripts = ScriptDirectory.from_config(_config())
    return tuple(script.revision for script in scripts.walk_revisions())  # newest first


def _config() -> Config:
    config = Config()
    # Alembic reads its options with ConfigParser, where a % in a path must be doubled.
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    return config
