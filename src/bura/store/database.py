"""A database, and the only ways to use it: read a snapshot or a row, or write a transaction."""

import asyncio
import os
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path
from typing import Self, TypeVar

from sqlalchemy import URL, Connection, Engine, make_url
from sqlalchemy.exc import ArgumentError

from bura.store import migrations, postgresql, sqlite
from bura.store.errors import StorageError, reporting
from bura.store.group_commit import GroupCommit
from bura.store.statement import driver_of

T = TypeVar("T")

_READERS = 4
_TRIES_AFTER_DEADLOCKS = 3
_PAUSE_AFTER_DEADLOCK_SECONDS = 0.2


class Database:
    def __init__(self, engine: Engine, name: str) -> None:
        self.name = name
        self._engine = engine
        self._readers = ThreadPoolExecutor(_READERS, "read")
        # PostgreSQL takes many writers, and groups their commits itself.
        self._writers = ThreadPoolExecutor(postgresql.WRITERS, "write")
        self._group = GroupCommit(engine, name) if engine.dialect.name == "sqlite" else None
        self._looking: Connection | None = None

    @classmethod
    def open(cls, address: str, *, migrate: bool = True) -> Self:
        """Open a file's path, a `sqlite:///` or a `postgresql://` URL. Raises `StorageError`."""
        place = _place(address)
        if isinstance(place, Path):
            if migrate:  # any SQLite will do for a copy, which may be the way to a newer one
                sqlite.check_version()
            database = cls(sqlite.open_engine(place), str(place))
        else:
            database = cls(postgresql.open_engine(place), postgresql.name_of(place))
        try:
            if migrate and database.revision() != migrations.newest():
                database.migrate()
        except StorageError:
            database.close()
            raise
        return database

    @classmethod
    @contextmanager
    def open_to_read(cls, address: str) -> Iterator[Self]:
        """Open one that exists, as it is: nothing is migrated, and it may be read-only."""
        place = _place(address)
        with ExitStack() as stack:
            if isinstance(place, Path):
                database = cls(stack.enter_context(sqlite.reading_engine(place)), str(place))
            else:
                database = cls(postgresql.open_engine(place), postgresql.name_of(place))
            with database:
                if database.revision() is None:
                    raise StorageError(f"the database {database.name} is empty")
                yield database

    def revision(self) -> str | None:
        with self.reading() as connection:
            return migrations.revision_of(connection)

    def migrate(self) -> None:
        """Bring the tables up to date, all or nothing."""
        if not self._group:
            with self.writing() as connection:
                migrations.upgrade(connection)
            return
        with reporting(self._engine, self.name), sqlite.rebuilding(self._engine) as connection:
            migrations.upgrade(connection)

    def reading(self) -> AbstractContextManager[Connection]:
        if self._group:
            return self._transaction("BEGIN")
        return self._transaction("BEGIN ISOLATION LEVEL REPEATABLE READ, READ ONLY")

    def writing(self) -> AbstractContextManager[Connection]:
        # IMMEDIATE takes the write lock now. Upgrading a read lock later could fail at once.
        return self._transaction("BEGIN IMMEDIATE" if self._group else "BEGIN")

    def read(self, work: Callable[[Connection], T]) -> asyncio.Future[T]:
        """Run the work on one consistent snapshot, off the event loop."""
        return asyncio.get_running_loop().run_in_executor(self._readers, self._read_now, work)

    async def look_up(self, work: Callable[[Connection], T]) -> T:
        """As `read`, for one short statement, which needs no transaction around it.

        That is one round trip to PostgreSQL. SQLite answers sooner than a thread would wake.
        """
        if not self._group:
            loop = asyncio.get_running_loop()
            return await loop.run_in_executor(self._readers, self._look_up_now, work)
        with reporting(self._engine, self.name):
            self._looking = self._looking or self._engine.connect()
            return work(self._looking)

    async def read_briefly(self, work: Callable[[Connection], T]) -> T:
        """As `read`, for a few short statements. On SQLite they run on the event loop."""
        if not self._group:
            return await self.read(work)

        def on_one_snapshot(connection: Connection) -> T:
            driver = driver_of(connection)
            driver.execute("BEGIN")
            try:
                return work(connection)
            finally:
                driver.rollback()

        return await self.look_up(on_one_snapshot)

    def write(self, work: Callable[[Connection], T]) -> asyncio.Future[T]:
        """Run the work, and finish once it is on disk. If the work raises, nothing has changed.

        The work must be short, and may be run again, so it should touch only the database.
        """
        if self._group:
            return self._group.submit(work)
        return asyncio.get_running_loop().run_in_executor(self._writers, self._write_now, work)

    def check_every_page(self) -> None:
        if self._group:
            with self.reading() as connection:
                sqlite.check_pages(connection, self.name)

    def close(self) -> None:
        self._readers.shutdown()
        self._writers.shutdown()
        if self._group:
            self._group.close()
        if self._looking:
            self._looking.close()
        self._engine.dispose()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _read_now(self, work: Callable[[Connection], T]) -> T:
        with self.reading() as connection:
            return work(connection)

    def _look_up_now(self, work: Callable[[Connection], T]) -> T:
        with reporting(self._engine, self.name), self._engine.connect() as connection:
            return work(connection)

    def _write_now(self, work: Callable[[Connection], T], tries: int = _TRIES_AFTER_DEADLOCKS) -> T:
        try:
            with self.writing() as connection:
                return work(connection)
        except StorageError as error:
            if tries and postgresql.is_deadlock(error):
                # Or it could take its first lock again before the other transaction wakes.
                time.sleep(_PAUSE_AFTER_DEADLOCK_SECONDS)
                return self._write_now(work, tries - 1)
            raise

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Connection]:
        with reporting(self._engine, self.name), self._engine.begin() as connection:
            connection.exec_driver_sql(begin)
            yield connection


def _place(address: str) -> Path | URL:
    if "://" not in address:
        file = address
    else:
        try:
            url = make_url(address)
        except (ArgumentError, ValueError):
            raise StorageError("the database's address is not a URL or a file's path") from None
        if url.get_backend_name() in ("postgresql", "postgres"):
            return url
        if url.get_backend_name() != "sqlite":
            raise StorageError(
                f"{url.get_backend_name()} databases are not supported: use sqlite or postgresql"
            )
        file = url.database or ""
    if file in ("", ":memory:"):
        raise StorageError("the database needs a file, as in sqlite:///bura.sqlite3")
    try:
        return Path(file).expanduser()
    except RuntimeError:
        home = Path(file).parts[0]
        if os.path.lexists(home):  # a name that only begins with a tilde
            return Path(file)
        raise StorageError(
            f"the database {file} cannot be found: there is no home folder for {home}"
        ) from None
