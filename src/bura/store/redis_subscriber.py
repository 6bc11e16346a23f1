"""One connection to Redis, which hears the channels that are wanted just now."""

import asyncio
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from redis.asyncio import ConnectionPool
from redis.asyncio.connection import parse_url

_PING_SECONDS = 2
_LONGEST_SILENCE_SECONDS = 15


class Subscriber:
    """It reads the connection itself, because redis-py's `PubSub` costs twice as much a message."""

    def __init__(self, url: str, prefix: str, patience_seconds: float) -> None:
        options: dict[str, Any] = {"socket_connect_timeout": patience_seconds, **parse_url(url)}
        options.update(protocol=2, socket_timeout=None)
        self._pool = ConnectionPool(**options)
        self._prefix = prefix
        self._wanted: Counter[str] = Counter()
        self._heard: set[str] = set()  # on the present connection
        self._changed: set[str] = set()  # channels that Redis has yet to be told of
        self._has_changed = asyncio.Event()

    def add(self, channel: str) -> None:
        """Redis confirms it again even if it is heard already, so each caller has a start."""
        self._wanted[channel] += 1
        self._changed.add(channel)
        self._has_changed.set()

    def remove(self, channel: str) -> None:
        self._wanted[channel] -= 1
        if not self._wanted[channel]:
            del self._wanted[channel]
            if channel in self._heard:
                self._changed.add(channel)
                self._has_changed.set()
            else:
                self._changed.discard(channel)

    async def listen(
        self,
        on_text: Callable[[str, bytes], None],
        on_subscribed: Callable[[str], None],
        on_life: Callable[[], None],
    ) -> None:
        """Until the connection fails or falls silent, which raises."""
        connection: Any = self._pool.make_connection()  # type: ignore[no-untyped-call]
        self._heard, self._changed = set(), set(self._wanted)
        asking = None
        try:
            async with asyncio.timeout(_LONGEST_SILENCE_SECONDS) as silence:
                await connection.connect()
                asking = asyncio.create_task(self._keep_asking(connection))
                while True:
                    heard = await connection.read_response()
                    if heard[0] == b"message":
                        on_text(self._channel(heard[1]), heard[2])
                    elif heard[0] == b"subscribe":
                        on_subscribed(self._channel(heard[1]))
                    elif heard[0] != b"unsubscribe":  # a pong
                        now = asyncio.get_running_loop().time()
                        silence.reschedule(now + _LONGEST_SILENCE_SECONDS)
                        on_life()
        finally:
            if asking:
                asking.cancel()
                await asyncio.gather(asking, return_exceptions=True)
            await connection.disconnect(nowait=True)

    async def _keep_asking(self, connection: Any) -> None:
        loop = asyncio.get_running_loop()
        next_ping = loop.time()
        # A send that fails closes the connection, which ends the listening.
        while True:
            self._has_changed.clear()
            changed, self._changed = self._changed, set()
            wanted = {channel for channel in changed if channel in self._wanted}
            self._heard -= changed
            self._heard |= wanted
            for command, channels in (("SUBSCRIBE", wanted), ("UNSUBSCRIBE", changed - wanted)):
                if channels:
                    await connection.send_command(command, *(self._prefix + it for it in channels))
            if loop.time() >= next_ping:
                next_ping = loop.time() + _PING_SECONDS
                await connection.send_command("PING")
            with suppress(TimeoutError):
                async with asyncio.timeout_at(next_ping):
                    await self._has_changed.wait()

    def _channel(self, name: bytes) -> str:
        return name.decode().removeprefix(self._prefix)
