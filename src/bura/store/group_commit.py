"""SQLite's one writer. All the work that is waiting shares one commit, and so one disk flush."""

import asyncio
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import Connection, Engine

from bura.store import sqlite
from bura.store.errors import StorageError, reporting
from bura.store.statement import driver_of

T = TypeVar("T")

_MOST_AT_ONCE = 128
_MOST_WAITING = 20_000
_LINGER_SECONDS_PER_WORK = 0.001
_LONGEST_LINGER_SECONDS = 0.005


class _Job(NamedTuple):
    work: Callable[[Connection], Any]
    done: asyncio.Future[Any]


class GroupCommit:
    """The work runs on the event loop, and only the waits for the lock and the disk leave it.

    On a thread, every statement would give up the GIL and then queue for it again.
    """

    def __init__(self, engine: Engine, name: str) -> None:
        self._engine = engine
        self._name = name
        self._thread = ThreadPoolExecutor(1, "commit")
        self._connection: Connection | None = None
        self._waiting: deque[_Job] = deque()
        self._draining: asyncio.Task[None] | None = None

    def submit(self, work: Callable[[Connection], T]) -> asyncio.Future[T]:
        job = _Job(work, asyncio.get_running_loop().create_future())
        if len(self._waiting) >= _MOST_WAITING:
            job.done.set_exception(StorageError(f"the database {self._name} is too far behind"))
            return job.done
        self._waiting.append(job)
        if self._draining is None or self._draining.done():
            self._draining = asyncio.create_task(self._drain())
        return job.done

    def close(self) -> None:
        self._thread.shutdown()
        if self._connection:
            self._connection.close()

    async def _drain(self) -> None:
        while self._waiting:
            count = min(len(self._waiting), _MOST_AT_ONCE)
            jobs = [self._waiting.popleft() for _ in range(count)]
            outcomes: list[tuple[Any, Exception | None]]
            try:
                outcomes = await self._commit_together(jobs)
            except StorageError as error:
                outcomes = [(None, error)] * count
            for job, (answer, failure) in zip(jobs, outcomes, strict=True):
                if job.done.cancelled():
                    continue
                if failure:
                    job.done.set_exception(failure)
                else:
                    job.done.set_result(answer)
            # A lone writer never waits. A crowd waits a little, and its next group is larger.
            if count > 1 and len(self._waiting) < _MOST_AT_ONCE:
                linger = (count - 1) * _LINGER_SECONDS_PER_WORK
                await asyncio.sleep(min(linger, _LONGEST_LINGER_SECONDS))

    async def _commit_together(self, jobs: list[_Job]) -> list[tuple[Any, Exception | None]]:
        loop = asyncio.get_running_loop()
        with reporting(self._engine, self._name):
            connection = self._connection or self._connect()
            driver = driver_of(connection)
            try:
                if not sqlite.try_to_begin(driver):
                    await loop.run_in_executor(self._thread, sqlite.begin_when_free, driver)
                outcomes = [self._attempt(connection, job) for job in jobs]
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

    def _attempt(self, connection: Connection, job: _Job) -> tuple[Any, Exception | None]:
        driver = driver_of(connection)
        outcome: tuple[Any, Exception | None]
        driver.execute("SAVEPOINT work")
        try:
            with reporting(self._engine, self._name):
                outcome = (job.work(connection), None)
        except Exception as error:
            # On a full disk SQLite may roll everything back by itself. Then the whole group fails.
            if isinstance(error, StorageError) and not driver.in_transaction:
                raise
            driver.execute("ROLLBACK TO work")
            outcome = (None, error)
        driver.execute("RELEASE work")
        return outcome
