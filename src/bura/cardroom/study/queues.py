"""Where long work is done: off the event loop, one job at a time, with only so many waiting."""

import asyncio
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from bura.cardroom.refusal import Refusal
from bura.cardroom.worker import start_worker

P = ParamSpec("P")
T = TypeVar("T")

# A whole club may finish its games at once.
MOST_LONG_JOBS = 500
MOST_SHORT_JOBS = 500
MOST_WAITING_BYTES = 16 << 20  # of uploads

_RETRY_SECONDS = 2


class Queue:
    def __init__(self, start: Callable[[], Executor], most: int) -> None:
        self._start = start
        self._executor: Executor | None = None  # started for the first job
        self._most = most
        self._jobs = 0
        self._bytes = 0

    async def run(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        size = sum(len(each) for each in args if isinstance(each, bytes))
        if self._jobs >= self._most or self._bytes + size > MOST_WAITING_BYTES:
            raise Refusal("coach_busy", seconds=_RETRY_SECONDS)
        executor = self._executor = self._executor or self._start()
        self._jobs += 1
        self._bytes += size
        try:
            return await asyncio.wrap_future(executor.submit(job, *args, **kwargs))
        except BrokenExecutor:
            # Its process was killed, perhaps for memory. The next job gets a new one.
            if executor is self._executor:
                self._executor = None
            raise Refusal("coach_busy", seconds=_RETRY_SECONDS) from None
        finally:
            self._jobs -= 1
            self._bytes -= size

    def close(self) -> None:
        if self._executor:
            self._executor.shutdown(cancel_futures=True)


class Queues:
    """Separate, so that neither a hint nor an export waits behind reviews."""

    def __init__(self) -> None:
        self.long = Queue(start_worker, MOST_LONG_JOBS)
        self.short = Queue(lambda: ThreadPoolExecutor(1, "coach"), MOST_SHORT_JOBS)
        self.exports = Queue(start_worker, MOST_LONG_JOBS)

    async def close(self) -> None:
        for queue in (self.long, self.short, self.exports):
            await asyncio.to_thread(queue.close)
