"""What servers share besides the database: passing news, and counts for rate limits.

Either may be lost at any moment. Nothing that matters travels only this way.
"""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any

Message = list[Any]  # JSON, with its kind first
OnMessage = Callable[[str, Message], None]  # with its channel

# What follows each `subscribe`, and each new connection. Anything before it has been missed.
SUBSCRIBED = "subscribed"


class Bus:
    """A lone server's bus, which has nobody to tell."""

    is_shared = False
    is_connected = True

    def publish(self, channel: str, message: Message) -> None:
        """Tell the other servers that have subscribed, without waiting."""

    def subscribe(self, channel: str) -> None:
        """Hear the channel, until there has been an `unsubscribe` for each of these."""

    def unsubscribe(self, channel: str) -> None:
        pass

    async def count(self, key: str, seconds: int) -> int:
        """Add one to a count that lasts that long. It is 0 while no count is shared."""
        return 0

    def count_soon(self, key: str, seconds: int, most: int) -> bool:
        """As `count`, without waiting. False, and nothing added, if it is known to be `most`."""
        return True

    async def uncount(self, key: str) -> None:
        """Take one off a count, if it still lasts."""

    @asynccontextmanager
    async def listening(self, on_message: OnMessage) -> AsyncIterator[None]:
        yield
