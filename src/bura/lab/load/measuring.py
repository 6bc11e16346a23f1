"""Running a load, reading the servers' CPU time around it, and summing up its rounds."""

import asyncio
import sys
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Sequence
from statistics import median
from typing import Any, TypeVar

from bura.lab.bench import Figures
from bura.lab.load.servers import Server
from bura.web.server import allow_many_sockets

T = TypeVar("T")

ROUNDS = 5
ARRIVING_AT_ONCE = 16
PATIENCE_SECONDS = 300  # a server that stops answering ends the benchmark


def run(load: Coroutine[Any, Any, T]) -> T:
    allow_many_sockets()
    if sys.platform == "win32":
        return asyncio.run(load)
    import uvloop

    return uvloop.run(load)


async def each(
    items: Sequence[T], work: Callable[[T], Awaitable[object]], at_once: int | None = None
) -> None:
    waiting = iter(items)

    async def keep_working() -> None:
        for item in waiting:
            async with asyncio.timeout(PATIENCE_SECONDS):
                await work(item)

    await asyncio.gather(*(keep_working() for _ in range(at_once or len(items))))


async def cpu_seconds(servers: Iterable[Server], work: Awaitable[object]) -> float:
    """Of every thread of the servers' own processes."""
    before = [(server, server.usage().cpu_seconds) for server in servers]
    await work
    return sum(server.usage().cpu_seconds - seconds for server, seconds in before)


def medians(rounds: Sequence[Figures], *with_range: str) -> Figures:
    """Each figure's median, and for those named the least and the most too."""
    figures: Figures = {}
    for name in rounds[0]:
        values = [each[name] for each in rounds]
        figures[name] = median(values)
        if name in with_range:
            figures |= {f"{name}_least": min(values), f"{name}_most": max(values)}
    return figures
