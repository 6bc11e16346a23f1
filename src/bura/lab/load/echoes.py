"""The yardstick: what a bare FastAPI server spends to echo a message of a move's size."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

from msgspec import json

from bura.lab.load.connections import Socket, new_key
from bura.lab.load.measuring import ARRIVING_AT_ONCE, cpu_seconds, each
from bura.lab.load.servers import Server, bare, serving, temporary_database

ECHOES = 40_000

_MOVE = json.encode({"action": "lead As", "version": 1, "key": new_key()})


class CountingSocket(Socket):
    heard = 0

    def hear(self, message: bytes) -> None:
        self.heard += 1

    async def reach(self, count: int) -> None:
        await self.until(lambda: self.heard >= count)


class Echo:
    def __init__(self, server: Server, sockets: list[CountingSocket], count: int) -> None:
        self._server, self._sockets = server, sockets
        self._count_each = max(1, count // len(sockets))

    async def seconds(self) -> float:
        """The server's CPU time for one echo, flat out, with one message in flight a socket."""

        async def rush(socket: CountingSocket) -> None:
            for _ in range(self._count_each):
                socket.send(_MOVE)
                await socket.reach(socket.heard + 1)

        seconds = await cpu_seconds([self._server], each(self._sockets, rush))
        return seconds / (self._count_each * len(self._sockets))


@contextmanager
def bare_server() -> Iterator[Server]:
    with temporary_database() as address, serving(bare, address) as server:
        yield server


@asynccontextmanager
async def echoing(count: int, tables: int) -> AsyncIterator[Echo]:
    """`count` echoes are sent for each measurement, over as many sockets as those tables move on.

    Sockets that outgrow the processor's caches cost any server more, so both must have as many.
    """
    with bare_server() as server:
        sockets = [CountingSocket() for _ in range(2 * tables)]
        await each(sockets, lambda socket: socket.open(server.port, "/echo"), ARRIVING_AT_ONCE)
        yield Echo(server, sockets, count)
        await each(sockets, Socket.close)
