"""Telling those who watch a game that it has changed."""

import asyncio
from collections import defaultdict, deque
from collections.abc import Iterator
from contextlib import contextmanager

from bura.store.games import Game

# Every version holds the whole game, so a slow reader can skip some and lose nothing.
_MOST_WAITING = 8


class Watch:
    """One reader's place in a game's versions."""

    def __init__(self) -> None:
        self._waiting: deque[Game] = deque(maxlen=_MOST_WAITING)
        self._arrived = asyncio.Event()
        self._version = -1

    def offer(self, game: Game) -> None:
        if game.version > self._version:
            self._version = game.version
            self._waiting.append(game)
            self._arrived.set()

    async def next(self) -> Game:
        while not self._waiting:
            self._arrived.clear()
            await self._arrived.wait()
        return self._waiting.popleft()


class News:
    def __init__(self) -> None:
        self._watches: dict[str, set[Watch]] = defaultdict(set)

    def announce(self, game: Game) -> None:
        for watch in self._watches.get(game.id, ()):
            watch.offer(game)

    @contextmanager
    def watching(self, game_id: str) -> Iterator[Watch]:
        watch = Watch()
        self._watches[game_id].add(watch)
        try:
            yield watch
        finally:
            self._watches[game_id].remove(watch)
            if not self._watches[game_id]:
                del self._watches[game_id]
