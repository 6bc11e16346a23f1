"""Jobs that wait together are done together, a batch at a time, and share what a batch costs."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from bura.store.errors import StorageError

Job = TypeVar("Job")
Answer = TypeVar("Answer")

MOST_AT_ONCE = 128
MOST_WAITING = 20_000


class Linger(NamedTuple):
    """A lone job never waits. A crowd waits a little, and its next batch is larger."""

    seconds_per_job: float
    longest_seconds: float

    def after(self, jobs: int) -> float:
        return min((jobs - 1) * self.seconds_per_job, self.longest_seconds)


class Batcher(Generic[Job, Answer]):
    """`do` gives each job its answer or its error. An error that it raises fails them all."""

    def __init__(
        self,
        do: Callable[[list[Job]], Awaitable[Sequence[Answer | Exception]]],
        linger: Linger,
        database_name: str,
    ) -> None:
        self._do = do
        self._linger = linger
        self._database_name = database_name
        self._waiting: deque[tuple[Job, asyncio.Future[Answer]]] = deque()
        self._draining: asyncio.Task[None] | None = None

    def submit(self, job: Job) -> asyncio.Future[Answer]:
        done: asyncio.Future[Answer] = asyncio.get_running_loop().create_future()
        if len(self._waiting) >= MOST_WAITING:
            cause = f"the database {self._database_name} is too far behind"
            done.set_exception(StorageError(cause))
            return done
        self._waiting.append((job, done))
        if self._draining is None or self._draining.done():
            self._draining = asyncio.create_task(self._drain())
        return done

    async def finish(self) -> None:
        """Wait for every job so far, even one whose caller has gone."""
        if self._draining:
            await self._draining

    async def _drain(self) -> None:
        while self._waiting:
            batch = [self._waiting.popleft() for _ in range(min(len(self._waiting), MOST_AT_ONCE))]
            outcomes: Sequence[Answer | Exception]
            try:
                outcomes = await self._do([job for job, _ in batch])
            except Exception as error:
                outcomes = [error] * len(batch)
            for (_, done), outcome in zip(batch, outcomes, strict=True):
                if done.cancelled():
                    continue
                if isinstance(outcome, Exception):
                    done.set_exception(outcome)
                else:
                    done.set_result(outcome)
            if len(self._waiting) < MOST_AT_ONCE and (seconds := self._linger.after(len(batch))):
                await asyncio.sleep(seconds)
