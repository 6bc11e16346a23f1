"""Thousands of tables on one server process, beside a bare echo under the same load."""

import asyncio
import gc
import secrets
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Sequence
from contextlib import closing
from statistics import quantiles
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import NamedTuple

from msgspec import json
from websockets.asyncio.client import ClientConnection, connect

from bura.lab.bench import Figures
from bura.lab.load.people import Caller, Json, next_move
from bura.lab.load.servers import Server, bare, serving, site
from bura.web.server import allow_many_sockets

MOVE_SECONDS = 3
_ARRIVING_AT_ONCE = 16
_RUSHING_AT_ONCE = 250


class _Table(ABC):
    def __init__(self, port: int) -> None:
        self.port = port
        self.sockets: list[ClientConnection] = []

    @abstractmethod
    async def sit(self) -> None: ...

    @abstractmethod
    async def move(self) -> float:
        """The seconds until it was heard."""

    @property
    def is_over(self) -> bool:
        return False

    async def leave(self) -> None:
        for socket in self.sockets:
            await socket.close()

    async def _connect(self, route: str, token: str) -> ClientConnection:
        return await connect(
            f"ws://127.0.0.1:{self.port}/api/v1{route}",
            additional_headers={"Authorization": f"Bearer {token}"},
            compression=None,
            ping_interval=None,  # browsers send none
            open_timeout=120,
            proxy=None,
        )


class _EchoTable(_Table):
    async def sit(self) -> None:
        self.sockets = [await self._connect("/echo", "") for _ in range(2)]

    async def move(self) -> float:
        self.sockets.reverse()
        began = perf_counter()
        await self.sockets[0].send(_message({"action": "lead As", "version": 1}), text=True)
        await self.sockets[0].recv()
        return perf_counter() - began


class _GameTable(_Table):
    def __init__(self, port: int, tokens: list[str]) -> None:
        super().__init__(port)
        self._tokens = tokens
        self._games: list[Json] = []  # as each seat last heard it

    async def sit(self) -> None:
        await self.leave()
        game_id, seated = await asyncio.to_thread(self._deal)
        self.sockets = [await self._connect(f"/games/{game_id}/live", each) for each in seated]
        self._games = [await self._hear_game(seat) for seat in (0, 1)]

    @property
    def is_over(self) -> bool:
        return self._games[0]["outcome"] is not None

    async def move(self) -> float:
        turn = self._games[0]["view"]["turn"]
        began = perf_counter()
        await self.sockets[turn].send(_message(next_move(self._games[turn])), text=True)
        self._games[1 - turn] = await self._hear_game(1 - turn)
        seconds = perf_counter() - began
        self._games[turn] = await self._hear_game(turn)
        return seconds

    async def _hear_game(self, seat: int) -> Json:
        while True:
            message: Json = json.decode(await self.sockets[seat].recv(decode=False))
            if message["type"] == "game":
                return message
            if message["type"] == "error":
                raise RuntimeError(f"the site refused a move: {message['code']}")

    def _deal(self) -> tuple[str, list[str]]:
        with closing(Caller(self.port)) as caller:
            return caller.deal(self._tokens)


class _Measured(NamedTuple):
    seatings_per_cpu_second: float
    paced_per_second: float
    paced_cpu_share: float
    p99_ms: float
    rushed_per_cpu_second: float
    peak_bytes: int


def tables_suite(tables: int = 2_500, moves: int = 10, database: str | None = None) -> Figures:
    """First each table moves every three seconds, then all move as fast as they can.

    Nobody claims, so games are long. One that ends in the first part is replaced, under load.
    """
    allow_many_sockets()
    with TemporaryDirectory() as folder:
        with serving(bare, f"{folder}/bare") as server:
            echoes = [_EchoTable(server.port) for _ in range(tables)]
            echo = asyncio.run(_measure(server, echoes, moves, rushed_moves=4 * moves))
        with serving(site, database or f"{folder}/site") as server:
            with closing(Caller(server.port)) as caller:
                games = [_GameTable(server.port, [caller.guest(), caller.guest()]) for _ in echoes]
            ours = asyncio.run(_measure(server, games, moves, rushed_moves=moves))
    return {
        "sockets": 2 * tables,
        "paced_moves_per_second": ours.paced_per_second,
        "paced_share_of_a_core": ours.paced_cpu_share,
        "move_p99_ms": ours.p99_ms,
        "echo_p99_ms": echo.p99_ms,
        "peak_mebibytes": ours.peak_bytes / (1 << 20),
        "games_begun_per_cpu_second": ours.seatings_per_cpu_second,
        "moves_per_cpu_second": ours.rushed_per_cpu_second,
        "echoes_per_cpu_second": echo.rushed_per_cpu_second,
        "echoes_per_move": echo.rushed_per_cpu_second / ours.rushed_per_cpu_second,
    }


async def _measure(
    server: Server, tables: Sequence[_Table], moves: int, rushed_moves: int
) -> _Measured:
    paced: list[float] = []
    rushed: list[float] = []

    async def pace(table: _Table, first_at: float) -> None:
        for number in range(moves):
            await asyncio.sleep(first_at + number * MOVE_SECONDS - perf_counter())
            paced.append(await table.move())
            if table.is_over:
                await table.sit()

    async def rush(table: _Table) -> None:
        for _ in range(rushed_moves):
            if not table.is_over:
                rushed.append(await table.move())

    async def cpu_seconds(work: Awaitable[object]) -> float:
        before = server.usage().cpu_seconds
        await work
        return server.usage().cpu_seconds - before

    seating_cpu = await cpu_seconds(_each(tables, lambda table: table.sit(), _ARRIVING_AT_ONCE))
    # Out of step, as real tables are. Or all would lead in one round, and all answer in the next.
    await _each(tables[::2], lambda table: table.move(), _ARRIVING_AT_ONCE)
    gc.disable()  # the players' own pauses must not count against either server
    try:
        began, gap = perf_counter(), MOVE_SECONDS / len(tables)
        pacing = (pace(table, began + index * gap) for index, table in enumerate(tables))
        paced_cpu = await cpu_seconds(asyncio.gather(*pacing))
        seconds = perf_counter() - began
        rushed_cpu = await cpu_seconds(_each(tables, rush, _RUSHING_AT_ONCE))
    finally:
        gc.enable()
    peak_bytes = server.usage().peak_bytes
    await _each(tables, lambda table: table.leave(), _RUSHING_AT_ONCE)
    return _Measured(
        seatings_per_cpu_second=len(tables) / seating_cpu,
        paced_per_second=len(paced) / seconds,
        paced_cpu_share=paced_cpu / seconds,
        p99_ms=1000 * quantiles(paced, n=100)[-1],
        rushed_per_cpu_second=len(rushed) / rushed_cpu,
        peak_bytes=peak_bytes,
    )


async def _each(
    tables: Sequence[_Table], work: Callable[[_Table], Awaitable[object]], at_once: int
) -> None:
    waiting = iter(tables)

    async def keep_working() -> None:
        for table in waiting:
            await work(table)

    await asyncio.gather(*(keep_working() for _ in range(at_once)))


def _message(move: Json) -> bytes:
    return json.encode({**move, "key": secrets.token_hex(16)})
