"""Running queries and commands, each in a transaction, and telling of those that commit."""

import asyncio
from collections.abc import Callable
from typing import Any, TypeVar

from bura.cardroom.runtime import Runtime
from bura.cardroom.transaction import Transaction
from bura.store import Connection, Database

T = TypeVar("T")


class Runner:
    def __init__(self, database: Database, runtime: Runtime) -> None:
        self.database = database
        self.runtime = runtime
        self._listeners: list[Callable[[Transaction], None]] = []
        self._unfinished: set[asyncio.Future[Any]] = set()

    def after_commit(self, listener: Callable[[Transaction], None]) -> None:
        self._listeners.append(listener)

    async def read(self, query: Callable[[Transaction], T]) -> T:
        return await self.database.read(lambda connection: query(self._begin(connection)))

    async def read_briefly(self, query: Callable[[Transaction], T]) -> T:
        """As `read`, for a few statements so short that they may run on the event loop."""
        return await self.database.read_briefly(lambda connection: query(self._begin(connection)))

    async def look_up(self, query: Callable[[Transaction], T]) -> T:
        """As `read`, for a query so short that it may run on the event loop."""
        return await self.database.look_up(lambda connection: query(self._begin(connection)))

    async def write(self, command: Callable[[Transaction], T]) -> T:
        """Run the command, and return once it is on disk. It may be run more than once."""

        def work(connection: Connection) -> tuple[T, Transaction]:
            tx = self._begin(connection)
            return command(tx), tx

        written = self.database.write(work)
        self._unfinished.add(written)
        written.add_done_callback(self._tell)
        # A caller who hangs up must not keep the others from hearing of the change.
        return (await asyncio.shield(written))[0]

    async def finish_writes(self) -> None:
        await asyncio.gather(*self._unfinished, return_exceptions=True)

    def _begin(self, connection: Connection) -> Transaction:
        return Transaction(connection, self.runtime, self.runtime.now_ms())

    def _tell(self, written: asyncio.Future[tuple[Any, Transaction]]) -> None:
        self._unfinished.discard(written)
        if not written.cancelled() and not written.exception():
            for listener in self._listeners:
                listener(written.result()[1])
