"""What servers share besides the database: passing news, and counts for rate limits.

Either may be lost at any moment. Nothing that matters travels only this way.
"""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any

Message = list[Any]  # JSON, with its kind first


class Bus:
    """A lone server's bus, which has nobody to tell."""

    is_shared = False
    is_connected = True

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
