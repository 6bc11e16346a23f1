"""A database, and the only two ways to use it: read a snapshot, or write a transaction."""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Self, TypeVar

from sqlalchemy import Connection, Engine, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError

from bura.store import migrations, sqlite
from bura.store.errors import StorageError, cause_of

T = TypeVar("T")


class Database:
    def __init__(self, engine: Engine, name: str) -> None:
        self.name = name
        self._engine = engine
        self._readers = ThreadPoolExecutor(4, "read")
        self._writer = ThreadPoolExecutor(1, "write")

    @classmethod
    def open(cls, address: str, *, may_create: bool = True) -> Self:
        """Open a file's path or a `sqlite:///` URL, and migrate it. Raises `StorageError`."""
        path = _sqlite_path(address)
        database = cls(sqlite.open_engine(path, may_create=may_create), str(path))
        try:
            with database.writing() as connection:
                migrations.upgrade(connection)
        except StorageError:
            database.close()
            raise
        return database

    def reading(self) -> AbstractContextManager[Connection]:
        return self._transaction("BEGIN")

    def writing(self) -> AbstractContextManager[Connection]:
        # IMMEDIATE takes the write lock now. Upgrading a read lock later could fail at once.
        return self._transaction("BEGIN IMMEDIATE")

    async def read(self, work: Callable[[Connection], T]) -> T:
        """Run the work on one consistent snapshot, off the event loop."""
        return await self._run(self._readers, self.reading, work)

    async def write(self, work: Callable[[Connection], T]) -> T:
        """Run the work, and return once it is on disk. If it raises, nothing has changed."""
        return await self._run(self._writer, self.writing, work)

    def check_every_page(self) -> None:
        with self.reading() as connection:
            sqlite.check_pages(connection, self.name)

    def close(self) -> None:
        self._readers.shutdown()
        self._writer.shutdown()
        self._engine.dispose()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @staticmethod
    async def _run(
        threads: ThreadPoolExecutor,
        begin: Callable[[], AbstractContextManager[Connection]],
        work: Callable[[Connection], T],
    ) -> T:
        def transact() -> T:
            with begin() as connection:
                return work(connection)

        return await asyncio.get_running_loop().run_in_executor(threads, transact)

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Connection]:
        try:
            with self._engine.begin() as connection:
                connection.exec_driver_sql(begin)
                yield connection
        except DBAPIError as error:
            raise StorageError(f"the database {self.name} failed: {cause_of(error)}") from error


def _sqlite_path(address: str) -> Path:
    if "://" not in address:
        file = address
    else:
        try:
            url = make_url(address)
        except (ArgumentError, ValueError):
            raise StorageError("the database's address is not a URL or a file's path") from None
        if url.get_backend_name() != "sqlite":
            raise StorageError(f"{url.get_backend_name()} databases are not supported")
        file = url.database or ""
    if file in ("", ":memory:"):
        raise StorageError("the database needs a file, as in sqlite:///bura.sqlite3")
    return Path(file).expanduser()
