"""What servers share besides the database: passing news, and counts for rate limits.

Either may be lost at any moment. Nothing that matters travels only this way.
"""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from importlib.util import find_spec
from typing import Any

from bura.store.errors import StorageError

Message = list[Any]  # JSON, with its kind first


class Bus:
    """A lone server's bus, which has nobody to tell."""

    is_shared = False
    is_connected = True

    @staticmethod
    def open(url: str | None) -> "Bus":
        """A Redis or Valkey server's URL, or None. Raises `StorageError`."""
        if url is None:
            return Bus()
        if find_spec("redis") is None:
            raise StorageError(
                'Redis needs its client: run pip install ".[cluster]" in the project\'s folder'
            )
        from bura.store.redis_bus import RedisBus

        return RedisBus(url)

    def publish(self, message: Message) -> None:
        """Tell the other servers, without waiting."""

    async def count(self, key: str, seconds: int) -> int:
        """Add one to a count that lasts that long. It is 0 while no count is shared."""
        return 0

    async def uncount(self, key: str) -> None:
        """Take one off a count, if it still lasts."""

    @asynccontextmanager
    async def listening(self, on_message: Callable[[Message], None]) -> AsyncIterator[None]:
        yield
