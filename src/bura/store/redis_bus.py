"""The bus over Redis. While Redis is away, news is dropped and each server counts alone."""

import asyncio
import logging
import secrets
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any

from msgspec import json
from redis import RedisError
from redis import TimeoutError as RedisTimeout
from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from bura.store.bus import Bus, Message
from bura.store.errors import StorageError

_CHANNEL = "bura:news:2"  # the number changes with the messages, so releases can run side by side
_MOST_UNSENT = 10_000
_MOST_CONNECTIONS = 32
_PATIENCE_SECONDS = 1
_RECONNECT_SECONDS = 0.5
# Every server speaks each few seconds and hears itself, so a longer silence is a dead connection.
_LONGEST_SILENCE_SECONDS = 15
# A plain DECR would bring an expired count back, with no end.
_UNCOUNT = "if tonumber(redis.call('get', KEYS[1]) or 0) > 0 then redis.call('decr', KEYS[1]) end"
_FAILURES = (RedisError, OSError)

_log = logging.getLogger(__name__)


class RedisBus(Bus):
    is_shared = True

    def __init__(self, url: str) -> None:
        try:
            pool = BlockingConnectionPool.from_url(
                url,
                max_connections=_MOST_CONNECTIONS,
                timeout=_PATIENCE_SECONDS,
                socket_connect_timeout=_PATIENCE_SECONDS,
                socket_timeout=_PATIENCE_SECONDS,
                retry=Retry(NoBackoff(), 1),  # for a pooled connection to a Redis since restarted
            )
        except ValueError:
            raise StorageError("the address of Redis is not like redis://host:6379") from None
        self._redis: Any = Redis.from_pool(pool)
        self._sender_id = secrets.token_hex(8)
        self._unsent: deque[Message] = deque(maxlen=_MOST_UNSENT)
        self._has_unsent = asyncio.Event()
        self._has_warned = False
        self.is_connected = False

    def publish(self, message: Message) -> None:
        self._unsent.append(message)
        self._has_unsent.set()

    async def count(self, key: str, seconds: int) -> int:
        if self.is_connected:
            name = f"bura:rate:{key}"
            steps = self._redis.pipeline().set(name, 0, ex=seconds, nx=True).incr(name)
            with suppress(*_FAILURES):
                try:
                    return int((await steps.execute())[1])
                except RedisTimeout as error:
                    # Or every move would wait like this, until the listener noticed the silence.
                    self._note_loss(error)
        return 0

    async def uncount(self, key: str) -> None:
        if self.is_connected:
            with suppress(*_FAILURES):
                await self._redis.eval(_UNCOUNT, 1, f"bura:rate:{key}")

    @asynccontextmanager
    async def listening(self, on_message: Callable[[Message], None]) -> AsyncIterator[None]:
        tasks = [asyncio.create_task(self._send()), asyncio.create_task(self._stay(on_message))]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks, timeout=_PATIENCE_SECONDS)
            await self._redis.aclose()

    async def _send(self) -> None:
        while True:
            await self._has_unsent.wait()
            self._has_unsent.clear()
            batch = json.encode([self._sender_id, list(self._unsent)])
            self._unsent.clear()
            with suppress(*_FAILURES):
                await self._redis.publish(_CHANNEL, batch)

    async def _stay(self, on_message: Callable[[Message], None]) -> None:
        while True:
            try:
                await self._listen(on_message)
            except Exception as error:  # a stranger's message on the channel must not deafen us
                self._note_loss(error)
            await asyncio.sleep(_RECONNECT_SECONDS)

    def _note_loss(self, error: Exception) -> None:
        if self.is_connected or not self._has_warned:
            _log.warning("Redis is out of reach, so news will be slow: %s", error)
        self._has_warned, self.is_connected = True, False

    async def _listen(self, on_message: Callable[[Message], None]) -> None:
        async with self._redis.pubsub() as channel:
            await channel.subscribe(_CHANNEL)
            while True:
                async with asyncio.timeout(_LONGEST_SILENCE_SECONDS):
                    while not (heard := await channel.get_message(timeout=_PATIENCE_SECONDS)):
                        pass
                self.is_connected = True
                if heard["type"] == "message":
                    sender_id, messages = json.decode(heard["data"])
                    if sender_id != self._sender_id:
                        for message in messages:
                            on_message(message)
