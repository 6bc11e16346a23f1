"""Something that many look at, such as the lobby, read once for them all."""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import suppress
from typing import Generic, TypeVar

from bura.store import StorageError

T = TypeVar("T")

_SHORTEST_GAP_SECONDS = 0.25


class SharedFeed(Generic[T]):
    """A reader gets only the newest, so a slow one costs no memory."""

    def __init__(self, read: Callable[[], Awaitable[T]], longest_gap_seconds: float) -> None:
        self._longest_gap_seconds = longest_gap_seconds
        self._read = read
        self.readers = 0
        self._newest: T | None = None
        self._is_stale = asyncio.Event()
        self._replaced = asyncio.Event()

    def mark_stale(self) -> None:
        self._is_stale.set()

    async def follow(self) -> AsyncGenerator[T, None]:
        self.readers += 1
        try:
            shown = await self._read()
            yield shown
            self.mark_stale()  # it may have changed during that read
            while True:
                await self._replaced.wait()
                while (newest := self._newest) and newest != shown:
                    shown = newest
                    yield shown
        finally:
            self.readers -= 1

    async def keep_fresh(self) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(self._longest_gap_seconds):
                    await self._is_stale.wait()
            self._is_stale.clear()
            with suppress(StorageError):  # the timekeeper reports it
                if self.readers:
                    self._newest = await self._read()
                    replaced, self._replaced = self._replaced, asyncio.Event()
                    replaced.set()
            await asyncio.sleep(_SHORTEST_GAP_SECONDS)
