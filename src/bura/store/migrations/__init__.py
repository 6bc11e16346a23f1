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


def revision_of(connection: Connection) -> str | None:
    """None for an empty database."""
    return MigrationContext.configure(connection).get_current_revision()


def newest() -> str:
    return _revisions()[0]


def check_is_ours(connection: Connection, name: str) -> None:
    """Refuse, without writing, a database that this release must not touch."""
    tables = set(inspect(connection).get_table_names())
    revision = revision_of(connection)
    if (revision is None and tables) or (revision is not None and "entries" not in tables):
        raise StorageError(f"the database {name} belongs to another program; choose another")
    if revision is not None and revision not in _revisions():
        raise StorageError(f"the database {name} is from a newer release of Bura; upgrade Bura")


def upgrade(connection: Connection, revision: str = "head") -> None:
    """Migrate inside the caller's transaction, so that a failure leaves nothing half done."""
    locks.take(connection, "migrations")  # servers may start together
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
