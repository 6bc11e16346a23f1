"""Bringing this server's readers up to date with what other servers have committed."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from bura.cardroom.live.news import News
from bura.store import Connection, Database, StorageError, games, inboxes, tokens
from bura.store.games import Stamp
from bura.store.inboxes import InboxStamp

_CHECK_SECONDS = 2
_AT_ONCE = 250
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
            game_ids = [self._stale.pop() for _ in range(min(len(self._stale), _AT_ONCE))]
            if not self._stale:
                self._has_stale.clear()
            with suppress(StorageError):  # the next check finds them again
                await self._fetch(news, game_ids)

    async def check_all(self, news: News) -> None:
        """The bus may lose news, and a server may die after it commits and before it publishes."""
        await asyncio.gather(
            _in_parts(news.watched, lambda ids: self._check_games(news, ids)),
            _in_parts(news.inbox_owners, lambda ids: self._check_inboxes(news, ids)),
            _in_parts(news.shared_digests, lambda digests: self._check_tokens(news, digests)),
        )

    async def _fetch(self, news: News, game_ids: list[str]) -> None:
        for game in await self._database.look_up(lambda each: games.several(each, game_ids)):
            news.deliver(game)

    async def _check_games(self, news: News, game_ids: list[str]) -> None:
        digests = news.token_digests(game_ids)

        def query(connection: Connection) -> tuple[dict[str, Stamp], set[str]]:
            return games.stamps(connection, game_ids), tokens.ended(connection, digests)

        stamps, ended = await self._database.read_briefly(query)
        news.sign_out(ended)
        for game_id, stamp in stamps.items():
            if news.is_behind(game_id, stamp):
                self.mark_stale(game_id)

    async def _check_inboxes(self, news: News, player_ids: list[str]) -> None:
        digests = news.inbox_digests(player_ids)

        def query(connection: Connection) -> tuple[dict[str, InboxStamp], set[str]]:
            return inboxes.stamps(connection, player_ids), tokens.ended(connection, digests)

        stamps, ended = await self._database.read_briefly(query)
        news.sign_out(ended)
        for player_id, stamp in stamps.items():
            news.compare_inboxes(player_id, stamp)

    async def _check_tokens(self, news: News, digests: list[str]) -> None:
        news.sign_out(
            await self._database.read_briefly(lambda each: tokens.ended(each, set(digests)))
        )


async def _in_parts(
    listing: Callable[[], list[str]], check: Callable[[list[str]], Awaitable[None]]
) -> None:
    while True:
        await asyncio.sleep(_CHECK_SECONDS)
        ids = listing()
        with suppress(StorageError):
            for start in range(0, len(ids), _AT_ONCE):
                await asyncio.sleep(_PAUSE_SECONDS if start else 0)
                await check(ids[start : start + _AT_ONCE])
