"""Opening a SQLite file: looking before touching, and the settings that make a commit durable."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection, Engine, NullPool, QueuePool, create_engine
from sqlalchemy.exc import DBAPIError

from bura.store import migrations
from bura.store.errors import StorageError, cause_of

_PRAGMAS = (
    "journal_mode=WAL",
    "synchronous=FULL",
    "fullfsync=ON",  # on macOS a plain fsync stops at the drive's cache
    "foreign_keys=ON",
    "journal_size_limit=16777216",  # or the log would keep the size that a long reader gave it
    "cache_size=-32768",  # KiB: enough for the pages of some thousands of running games
)
_LOCK_WAIT_SECONDS = 5

# Reading every page of a larger file would slow start-up. `bura audit` reads them all.
_LARGEST_CHECKED_BYTES = 32 << 20


def open_engine(path: Path, *, may_create: bool) -> Engine:
    """An engine on the file, once it is known to be sound, ours and writable."""
    try:
        if path.is_dir():
            raise StorageError(f"the database {path} is a folder, not a file")
        if path.exists():
            _look_over(path)
        elif may_create:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(mode=0o600)  # it holds the secrets of unfinished games
        else:
            raise StorageError(f"there is no database at {path}")
    except OSError as error:
        raise StorageError(f"the database {path} cannot be written: {error.strerror}") from error
    return create_engine(
        "sqlite://",
        creator=lambda: _connect(path),
        poolclass=QueuePool,
        pool_size=8,
        paramstyle="named",  # as `Statement` passes them
        hide_parameters=True,
    )


def check_pages(connection: Connection, name: str) -> None:
    verdict = str(connection.exec_driver_sql("PRAGMA quick_check(1)").scalar())
    if verdict != "ok":
        raise _damaged(name, verdict.splitlines()[-1])


def _damaged(name: str, fault: str) -> StorageError:
    return StorageError(f"the database {name} is damaged ({fault}); restore it from a backup")


def _connect(path: Path) -> sqlite3.Connection:
    # With no isolation level the driver begins no transaction of its own: `Database` does.
    connection = sqlite3.connect(
        path, timeout=_LOCK_WAIT_SECONDS, isolation_level=None, check_same_thread=False
    )
    for pragma in _PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")
    return connection


def _look_over(path: Path) -> None:
    # The mode is asked too, because `access` grants root everything.
    if not (
        path.stat().st_mode & 0o222 and all(os.access(p, os.W_OK) for p in (path, path.parent))
    ):
        raise StorageError(f"the database {path} cannot be written: it or its folder is read-only")
    try:
        with _looking_at(path) as connection:
            if path.stat().st_size <= _LARGEST_CHECKED_BYTES:
                check_pages(connection, str(path))
            migrations.check_is_ours(connection, str(path))
    except DBAPIError as error:
        if getattr(error.orig, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
            raise StorageError(f"the database {path} is locked by another program") from error
        raise _damaged(str(path), cause_of(error)) from error


@contextmanager
def _looking_at(path: Path) -> Iterator[Connection]:
    # Closing a writable connection would fold a leftover log into the file, and opening a
    # read-only one would leave a new log behind.
    mode = "ro" if Path(f"{path}-wal").exists() else "rw"
    address = f"{path.resolve().as_uri()}?mode={mode}"
    engine = create_engine(
        "sqlite://",
        creator=lambda: sqlite3.connect(address, uri=True, timeout=_LOCK_WAIT_SECONDS),
        poolclass=NullPool,
    )
    with engine.connect() as connection:
        yield connection
