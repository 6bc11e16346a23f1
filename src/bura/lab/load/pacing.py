"""A full server, whose moves come when they are due, whether or not it has kept up."""

import asyncio
import random
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from time import perf_counter

from bura.lab.load.measuring import ARRIVING_AT_ONCE, PATIENCE_SECONDS, each
from bura.lab.load.servers import Server, limited_site, serving, temporary_database
from bura.lab.load.table import MATCH, Table, enrol

_MOVES_IN_A_DEAL = 12  # about
_RUSHING_AT_ONCE = 250


class Pacer:
    """Each move goes to the table that has waited longest. A match that ends is replaced.

    A move that finds no table ready waits for one, and that counts in its delay. Tables pause
    between deals, so there must be more of them than half the moves of a second.
    """

    def __init__(self, server: Server, played: Counter[str]) -> None:
        self.server = server
        self.played = played
        self._ready: asyncio.Queue[Table] = asyncio.Queue()
        self._busy: set[asyncio.Task[None]] = set()
        self._chance = random.Random(0)

    async def seat(self, tables: list[Table]) -> None:
        """Out of step, as real tables are: their first matches differ in length and progress."""

        async def begin(table: Table) -> None:
            await table.arrive()
            await table.begin(f"standard to={self._chance.randint(1, 7)}")

        async def advance(table: Table) -> None:
            for _ in range(self._chance.randint(1, _MOVES_IN_A_DEAL)):
                if not (table.is_over or table.game["view"]["result"]):
                    await table.move()
            self._prepare(table)

        await each(tables, begin, ARRIVING_AT_ONCE)
        await each(tables, advance, _RUSHING_AT_ONCE)

    async def play(self, per_second: float, seconds: float) -> list[float]:
        """For each move, the seconds from when it was due until the opponent's socket heard."""
        delays: list[float] = []

        async def move(table: Table, due: float) -> None:
            delays.append(await table.move() - due)
            self._prepare(table)

        due = perf_counter()
        async with asyncio.timeout(seconds + PATIENCE_SECONDS), asyncio.TaskGroup() as moves:
            for _ in range(round(per_second * seconds)):
                due += self._chance.expovariate(per_second)
                while (early := due - perf_counter()) > 0:
                    await asyncio.sleep(max(early, 0.001))  # uvloop would spin on less
                self.played["waits_for_a_table"] += self._ready.empty()
                moves.create_task(move(await self._ready.get(), due))
        self._collect()
        return delays

    async def finish(self) -> None:
        await each(list(self._busy), lambda task: task)

    def _prepare(self, table: Table) -> None:
        async def prepare() -> None:
            await table.await_turn()
            while table.is_over:
                await table.begin(MATCH)
            self._ready.put_nowait(table)
            self._busy.discard(task)

        self._busy.add(task := asyncio.create_task(prepare()))

    def _collect(self) -> None:
        """Only a task that has failed is both done and busy."""
        for task in self._busy:
            if task.done():
                task.result()


@asynccontextmanager
async def full_server(
    count: int, database: str | None = None, played: Counter[str] | None = None
) -> AsyncIterator[Pacer]:
    """`count` tables, with four sockets each, and the site's usual pause between deals."""
    with temporary_database(database) as address:
        sessions = enrol(address, 2 * count)
        with serving(limited_site, address) as server:
            pacer = Pacer(server, Counter() if played is None else played)
            tables = [Table([server.port] * 2, sessions, pacer.played) for _ in range(count)]
            await pacer.seat(tables)
            yield pacer
            await pacer.finish()
            await each(tables, Table.leave, _RUSHING_AT_ONCE)
