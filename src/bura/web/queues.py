"""Where the coach thinks: off the event loop, one job at a time, with only so many waiting."""

import asyncio
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, ThreadPoolExecutor
from typing import ParamSpec, TypeVar, cast

from starlette.requests import HTTPConnection

from bura.cardroom import Refusal
from bura.coach.worker import start_worker
from bura.web.context import address_of, find_player, site_of
from bura.web.rates import Rate

P = ParamSpec("P")
T = TypeVar("T")

# A whole club may finish its games at once.
MOST_LONG_JOBS = 500
MOST_SHORT_JOBS = 500
MOST_WAITING_BYTES = 16 << 20  # of uploads

# Each for one player. An address, which a club may share, gets `_PLAYERS_PER_ADDRESS` times this.
REVIEWS = Rate("reviews", most=60, seconds=60)  # those that have to be made
UPLOADS = Rate("uploads", most=20, seconds=60)
REPLAYS = Rate("replays", most=120, seconds=60)  # and checks of the computer's moves

_PLAYERS_PER_ADDRESS = 20
_RETRY_SECONDS = 2


class Queue:
    def __init__(self, start: Callable[[], Executor], most: int) -> None:
        self._start = start
        self._executor = start()
        self._most = most
        self._jobs = 0
        self._bytes = 0

    async def run(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        size = sum(len(each) for each in args if isinstance(each, bytes))
        if self._jobs >= self._most or self._bytes + size > MOST_WAITING_BYTES:
            raise Refusal("coach_busy", seconds=_RETRY_SECONDS)
        executor = self._executor
        self._jobs += 1
        self._bytes += size
        try:
            return await asyncio.wrap_future(executor.submit(job, *args, **kwargs))
        except BrokenExecutor:
            # Its process was killed, perhaps for memory. The next job gets a new one.
            if executor is self._executor:
                self._executor = self._start()
            raise Refusal("coach_busy", seconds=_RETRY_SECONDS) from None
        finally:
            self._jobs -= 1
            self._bytes -= size

    def close(self) -> None:
        self._executor.shutdown(cancel_futures=True)


class Queues:
    """Two, so that a hint never waits behind reviews."""

    def __init__(self) -> None:
        self.long = Queue(start_worker, MOST_LONG_JOBS)
        self.short = Queue(lambda: ThreadPoolExecutor(1, "coach"), MOST_SHORT_JOBS)
        self.reviewing: dict[str, asyncio.Task[str]] = {}  # by subject

    async def close(self) -> None:
        for task in self.reviewing.values():
            task.cancel()
        await asyncio.gather(*self.reviewing.values(), return_exceptions=True)
        for queue in (self.long, self.short):
            await asyncio.to_thread(queue.close)


def queues_of(request: HTTPConnection) -> Queues:
    return cast(Queues, request.app.state.queues)


async def spend(request: HTTPConnection, rate: Rate) -> None:
    rates, address = site_of(request).rates, address_of(request)
    if player_id := await find_player(request):
        await rates.spend(rate, player_id)
    # Whoever opens a shared link may be nobody yet, and so counts only here.
    await rates.spend(rate._replace(most=rate.most * _PLAYERS_PER_ADDRESS), address)
