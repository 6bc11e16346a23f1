"""SQLite's one writer. All the work that is waiting shares one commit, and so one disk flush."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from sqlalchemy import Connection, Engine

from bura.store import sqlite
from bura.store.batching import Batcher, Linger
from bura.store.errors import StorageError, reporting
from bura.store.statement import driver_of

T = TypeVar("T")
_Work = Callable[[Connection], Any]

_LINGER = Linger(seconds_per_job=0.0005, longest_seconds=0.001)


class GroupCommit:
    """The work runs on the event loop, and only the waits for the lock and the disk leave it.

    On a thread, every statement would give up the GIL and then queue for it again.
    """

    def __init__(self, engine: Engine, name: str) -> None:
        self._engine = engine
        self._name = name
        self._thread = ThreadPoolExecutor(1, "commit")
        self._connection: Connection | None = None
        self._batcher: Batcher[_Work, Any] = Batcher(self._commit_together, _LINGER, name)

    def submit(self, work: Callable[[Connection], T]) -> asyncio.Future[T]:
        return self._batcher.submit(work)

    def close(self) -> None:
        self._thread.shutdown()
        if self._connection:
            self._connection.close()

    async def _commit_together(self, works: list[_Work]) -> list[Any]:
        loop = asyncio.get_running_loop()
        with reporting(self._engine, self._name):
            connection = self._connection or self._connect()
            driver = driver_of(connection)
            try:
                if not sqlite.try_to_begin(driver):
                    await loop.run_in_executor(self._thread, sqlite.begin_when_free, driver)
                outcomes = [self._attempt(connection, work) for work in works]
                await loop.run_in_executor(self._thread, driver.commit)
            except Exception:
                driver.rollback()
                raise
        return outcomes

    def _connect(self) -> Connection:
        self._connection = self._engine.connect()
        self._connection.detach()  # its settings suit no other use
        sqlite.set_up_writer(driver_of(self._connection))
        return self._connection

    def _attempt(self, connection: Connection, work: _Work) -> Any:
        """What the work gives, or the error that it raised."""
        driver = driver_of(connection)
        driver.execute("SAVEPOINT work")
        try:
            with reporting(self._engine, self._name):
                outcome = work(connection)
        except Exception as error:
            # On a full disk SQLite may roll everything back by itself. Then the whole group fails.
            if isinstance(error, StorageError) and not driver.in_transaction:
                raise
            driver.execute("ROLLBACK TO work")
            outcome = error
        driver.execute("RELEASE work")
        return outcome
