"""The bus over Redis. While Redis is away, news is dropped and each server counts alone."""

import asyncio
import logging
import secrets
import time
from collections import Counter, deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

from msgspec import json
from redis import RedisError
from redis import TimeoutError as RedisTimeout
from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from bura.store.bus import SUBSCRIBED, Bus, Message, OnMessage
from bura.store.errors import StorageError
from bura.store.redis_subscriber import Subscriber

_NEWS = "bura:news:3:"  # the number changes with the messages, so that releases do not mix them
_RATE = "bura:rate:"
_MOST_UNSENT = 10_000
_MOST_CONNECTIONS = 32
_PATIENCE_SECONDS = 1
_RECONNECT_SECONDS = 0.5
_COUNTING_SECONDS = 0.5
_FAILURES = (RedisError, OSError)

# A list goes as one JSON argument, since the client takes long over each command and argument.
_PUBLISH = "for _, it in ipairs(cjson.decode(ARGV[1])) do redis.call('publish', it[1], it[2]) end"
_ADD_TO_COUNTS = """
local counts = {}
for index, it in ipairs(cjson.decode(ARGV[1])) do
    redis.call('set', it[1], 0, 'ex', it[2], 'nx')
    counts[index] = {redis.call('incrby', it[1], it[3]), redis.call('pttl', it[1])}
end
return cjson.encode(counts)
"""
# A plain DECR would bring an expired count back, with no end.
_UNCOUNT = "if tonumber(redis.call('get', KEYS[1]) or 0) > 0 then redis.call('decr', KEYS[1]) end"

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
            self._subscriber = Subscriber(url, _NEWS, _PATIENCE_SECONDS)
        except ValueError:
            raise StorageError("the address of Redis is not like redis://host:6379") from None
        self._redis: Any = Redis.from_pool(pool)
        self._sender_id = secrets.token_hex(8)
        self._unsent: deque[tuple[str, str]] = deque(maxlen=_MOST_UNSENT)
        self._has_unsent = asyncio.Event()
        self._uncounted: Counter[tuple[str, int]] = Counter()  # by key and length of window
        self._known: dict[str, tuple[int, float]] = {}  # each count as last heard, and its end
        self._has_warned = False
        self.is_connected = False

    def publish(self, channel: str, message: Message) -> None:
        self._unsent.append((_NEWS + channel, self._sender_id + json.encode(message).decode()))
        self._has_unsent.set()

    def subscribe(self, channel: str) -> None:
        self._subscriber.add(channel)

    def unsubscribe(self, channel: str) -> None:
        self._subscriber.remove(channel)

    async def count(self, key: str, seconds: int) -> int:
        counts = await self._add_to_counts([(_RATE + key, seconds, 1)])
        return counts[0][0] if counts else 0

    def count_soon(self, key: str, seconds: int, most: int) -> bool:
        known, ends = self._known.get(key, (0, 0))
        if known + self._uncounted[key, seconds] >= most and time.monotonic() < ends:
            return False
        self._uncounted[key, seconds] += 1
        return True

    async def uncount(self, key: str) -> None:
        if self.is_connected:
            with suppress(*_FAILURES):
                await self._redis.eval(_UNCOUNT, 1, _RATE + key)

    @asynccontextmanager
    async def listening(self, on_message: OnMessage) -> AsyncIterator[None]:
        chores = (self._send(), self._stay(on_message), self._keep_counting())
        tasks = [*map(asyncio.create_task, chores)]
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
            batch = json.encode(list(self._unsent))
            self._unsent.clear()
            with suppress(*_FAILURES):
                await self._redis.eval(_PUBLISH, 0, batch)

    async def _keep_counting(self) -> None:
        while True:
            await asyncio.sleep(_COUNTING_SECONDS)
            sent, self._uncounted = self._uncounted, Counter()
            additions = [(_RATE + key, seconds, added) for (key, seconds), added in sent.items()]
            counts, now = await self._add_to_counts(additions), time.monotonic()
            self._known = {key: known for key, known in self._known.items() if known[1] > now}
            for (key, _), (count, left_ms) in zip(sent, counts, strict=False):
                self._known[key] = (count, now + left_ms / 1000)

    async def _add_to_counts(self, additions: list[tuple[str, int, int]]) -> list[list[int]]:
        """Each new count, with the milliseconds that it has left. Empty while Redis is away."""
        if self.is_connected and additions:
            with suppress(*_FAILURES):
                try:
                    answer = await self._redis.eval(_ADD_TO_COUNTS, 0, json.encode(additions))
                    return json.decode(answer, type=list[list[int]])
                except RedisTimeout as error:
                    # Or every sign-in would wait like this, until the listener noticed the silence.
                    self._note_loss(error)
        return []

    async def _stay(self, on_message: OnMessage) -> None:
        ours = self._sender_id.encode()

        def hear(channel: str, text: bytes) -> None:
            if not text.startswith(ours):
                on_message(channel, json.decode(text[len(ours) :]))

        def note_subscribed(channel: str) -> None:
            on_message(channel, [SUBSCRIBED])

        while True:
            try:
                await self._subscriber.listen(hear, note_subscribed, self._note_life)
            except Exception as error:  # a stranger's message on a channel must not deafen us
                self._note_loss(error)
            await asyncio.sleep(_RECONNECT_SECONDS)

    def _note_life(self) -> None:
        self.is_connected = True

    def _note_loss(self, error: Exception) -> None:
        if self.is_connected or not self._has_warned:
            _log.warning("Redis is out of reach, so news will be slow: %s", error)
        self._has_warned, self.is_connected = True, False
