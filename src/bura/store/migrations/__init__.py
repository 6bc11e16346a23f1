"""Bring a database of any earlier release up to today's tables."""

from functools import cache
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, inspect

from bura.store.errors import StorageError


def check_is_ours(connection: Connection, name: str) -> None:
    """Refuse, without writing, a database that this release must not touch."""
    revision = MigrationContext.configure(connection).get_current_revision()
    tables = set(inspect(connection).get_table_names())
    if (revision is None and tables) or (revision is not None and "entries" not in tables):
        raise StorageError(f"the database {name} belongs to another program; choose another")
    if revision is not None and revision not in _revisions():
        raise StorageError(f"the database {name} is from a newer release of Bura; upgrade Bura")


def upgrade(connection: Connection, revision: str = "head") -> None:
    """Migrate inside the caller's transaction, so that a failure leaves nothing half done."""
    config = _config()
    config.attributes["connection"] = connection
    command.upgrade(config, revision)


@cache
def _revisions() -> frozenset[str]:
    scripts = ScriptDirectory.from_config(_config())
    return frozenset(script.revision for script in scripts.walk_revisions())


def _config() -> Config:
    config = Config()
    # Alembic reads its options with ConfigParser, where a % in a path must be doubled.
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    return config
