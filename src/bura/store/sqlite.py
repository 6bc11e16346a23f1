"""Opening a SQLite file: looking before touching, and the settings that make a commit durable."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection, Engine, QueuePool, create_engine
from sqlalchemy.exc import DBAPIError

from bura.store import migrations, sqlite_files
from bura.store.errors import StorageError, cause_of

_OLDEST = (3, 35)  # the ledger uses RETURNING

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


def check_version() -> None:
    if sqlite3.sqlite_version_info < _OLDEST:
        found, oldest = (".".join(map(str, v)) for v in (sqlite3.sqlite_version_info, _OLDEST))
        raise StorageError(
            f"a site needs SQLite {oldest} or later, and this Python has {found}; "
            "use a Python with a newer one, or PostgreSQL"
        )


def open_engine(path: Path) -> Engine:
    """An engine on the file, once it is known to be sound, ours and writable."""
    try:
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(mode=0o600)  # it holds the secrets of unfinished games
        elif path.is_file() and not sqlite_files.is_writable(path):
            raise StorageError(
                f"the database {path} cannot be written: it or its folder is read-only"
            )
        else:
            with reading_engine(path):
                pass  # it has been looked over
    except OSError as error:
        raise StorageError(f"the database {path} cannot be written: {error.strerror}") from error
    return _engine(lambda: _connect(path, _PRAGMAS))


@contextmanager
def reading_engine(path: Path) -> Iterator[Engine]:
    """As `open_engine`, but the file may be read-only, and it is left as it was found."""
    with sqlite_files.address_for_reading(path) as address:
        engine = _engine(lambda: _connect(address, ("query_only=ON",)))
        try:
            _look_over(engine, path)
            yield engine
        finally:
            engine.dispose()


@contextmanager
def rebuilding(engine: Engine) -> Iterator[Connection]:
    """A transaction in which a table that others refer to may be made again."""
    with engine.connect() as connection:
        connection.detach()  # so that nothing else is ever run without foreign keys
        connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        yield connection
        connection.commit()


def set_up_writer(driver: sqlite3.Connection) -> None:
    driver.execute("PRAGMA busy_timeout=0")
    # Or each savepoint would copy the pages that it changes to a temporary file.
    driver.execute("PRAGMA temp_store=MEMORY")


def try_to_begin(writer: sqlite3.Connection) -> bool:
    """Take the write lock unless another program has it. This is quicker than waking a thread."""
    try:
        writer.execute("BEGIN IMMEDIATE")
    except sqlite3.OperationalError:
        return False
    return True


def begin_when_free(writer: sqlite3.Connection) -> None:
    writer.execute(f"PRAGMA busy_timeout={1000 * _LOCK_WAIT_SECONDS}")
    try:
        writer.execute("BEGIN IMMEDIATE")
    finally:
        writer.execute("PRAGMA busy_timeout=0")


def check_pages(connection: Connection, name: str) -> None:
    verdict = str(connection.exec_driver_sql("PRAGMA quick_check(1)").scalar())
    if verdict != "ok":
        raise _damaged(name, verdict.splitlines()[-1])


def _damaged(name: str, fault: str) -> StorageError:
    return StorageError(f"the database {name} is damaged ({fault}); restore it from a backup")


def _engine(connect: Callable[[], sqlite3.Connection]) -> Engine:
    return create_engine(
        "sqlite://",
        creator=connect,
        poolclass=QueuePool,
        pool_size=8,
        paramstyle="named",  # as `Statement` passes them
        hide_parameters=True,
    )


def _connect(place: Path | str, pragmas: tuple[str, ...]) -> sqlite3.Connection:
    # With no isolation level the driver begins no transaction of its own: `Database` does.
    connection = sqlite3.connect(
        place,
        uri=isinstance(place, str),
        timeout=_LOCK_WAIT_SECONDS,
        isolation_level=None,
        check_same_thread=False,
    )
    for pragma in pragmas:
        connection.execute(f"PRAGMA {pragma}")
    return connection


def _look_over(engine: Engine, path: Path) -> None:
    try:
        with engine.connect() as connection:
            if path.stat().st_size <= _LARGEST_CHECKED_BYTES:
                check_pages(connection, str(path))
            migrations.check_is_ours(connection, str(path))
    except DBAPIError as error:
        if getattr(error.orig, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
            raise StorageError(f"the database {path} is locked by another program") from error
        raise _damaged(str(path), cause_of(error)) from error
