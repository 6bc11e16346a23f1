"""Something that many look at, such as the lobby, read once for them all."""

import asyncio
import time
from collections.abc import AsyncGenerator, Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import Any, Generic, TypeVar

from bura.store import StorageError

T = TypeVar("T")

_SHORTEST_GAP_SECONDS = 0.25


class SingleFlight:
    """Work that runs once for all who wait for it together, and stops if they all leave."""

    def __init__(self, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
        self._work = work
        self._task: asyncio.Task[None] | None = None
        self._waiting = 0

    async def wait(self) -> None:
        if not self._task or self._task.done():
            self._task = asyncio.create_task(self._work())
        self._waiting += 1
        try:
            await asyncio.shield(self._task)
        finally:
            self._waiting -= 1
            if not self._waiting:
                self._task.cancel()
                self._task = None


class SharedFeed(Generic[T]):
    """It is read only while somebody waits. A slow reader skips to the newest."""

    _newest: T

    def __init__(self, read: Callable[[], Awaitable[T]], longest_gap_seconds: float) -> None:
        self._longest_gap_seconds = longest_gap_seconds
        self._read = read
        self._reading = SingleFlight(self._read_when_due)
        self._is_stale = asyncio.Event()
        self._reads_begun = 0
        self._newest_read = 0  # the number of the read that gave `_newest`
        self._read_at = -_SHORTEST_GAP_SECONDS

    def mark_stale(self) -> None:
        self._is_stale.set()

    async def follow(self) -> AsyncGenerator[T, None]:
        shown = await self.current()
        while True:
            yield shown
            shown = await self.after(shown)

    async def current(self) -> T:
        """From a read that begins after this call, so the caller's own changes are in it."""
        too_early = self._reads_begun
        self.mark_stale()
        while self._newest_read <= too_early:
            await self._reading.wait()
        return self._newest

    async def after(self, shown: T) -> T:
        """The newest, once it differs from one that this feed gave."""
        while self._newest == shown:
            with suppress(StorageError):  # the timekeeper reports it
                await self._reading.wait()
        return self._newest

    async def _read_when_due(self) -> None:
        await asyncio.sleep(self._read_at + _SHORTEST_GAP_SECONDS - time.monotonic())
        with suppress(TimeoutError):
            async with asyncio.timeout(
                self._read_at + self._longest_gap_seconds - time.monotonic()
            ):
                await self._is_stale.wait()
        self._is_stale.clear()
        self._reads_begun += 1
        try:
            fresh = await self._read()
        finally:
            self._read_at = time.monotonic()
        # An equal one is dropped, so that each reader's comparison finds the very same parts.
        if not self._newest_read or fresh != self._newest:
            self._newest = fresh
        self._newest_read = self._reads_begun
