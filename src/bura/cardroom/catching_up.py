"""Bringing this server's readers up to date with what other servers have committed."""

import asyncio
from contextlib import suppress

from bura.cardroom.news import News
from bura.store import Connection, Database, StorageError, games, tokens
from bura.store.games import Stamp

_CHECK_SECONDS = 2
_GAMES_AT_ONCE = 250
_PAUSE_SECONDS = 0.5  # between parts, so that checking takes a small share of a busy server


class CatchingUp:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._stale: set[str] = set()
        self._has_stale = asyncio.Event()

    def mark_stale(self, game_id: str) -> None:
        self._stale.add(game_id)
        self._has_stale.set()

    async def fetch_stale(self, news: News) -> None:
        while True:
            await self._has_stale.wait()
            game_ids = [self._stale.pop() for _ in range(min(len(self._stale), _GAMES_AT_ONCE))]
            if not self._stale:
                self._has_stale.clear()
            with suppress(StorageError):  # the next check finds them again
                await self._fetch(news, game_ids)

    async def check_all(self, news: News) -> None:
        """The bus may lose news, and a server may die between its commit and its word."""
        while True:
            await asyncio.sleep(_CHECK_SECONDS)
            watched = news.watched()
            with suppress(StorageError):
                for start in range(0, len(watched), _GAMES_AT_ONCE):
                    await asyncio.sleep(_PAUSE_SECONDS if start else 0)
                    await self._check(news, watched[start : start + _GAMES_AT_ONCE])

    async def _fetch(self, news: News, game_ids: list[str]) -> None:
        for game in await self._database.read(lambda each: games.several(each, game_ids)):
            news.deliver(game)

    async def _check(self, news: News, game_ids: list[str]) -> None:
        digests = news.token_digests(game_ids)

        def query(connection: Connection) -> tuple[dict[str, Stamp], set[str]]:
            return games.stamps(connection, game_ids), tokens.ended(connection, digests)

        stamps, ended = await self._database.read(query)
        news.sign_out(ended)
        for game_id, stamp in stamps.items():
            if news.is_behind(game_id, stamp):
                self.mark_stale(game_id)
