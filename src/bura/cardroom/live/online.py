"""Who is online: those whose page follows their inbox, and programs that poll for challenges.

Each server lists its own players in the database, under one lease. So any server can show them
all, a dead server's list expires, and renewing it is one write however many are on it.
"""

import asyncio
import secrets
import time
from collections.abc import Callable

from bura.cardroom.live.inbox import RollCall
from bura.cardroom.live.news import News
from bura.cardroom.runner import Runner
from bura.cardroom.transaction import Transaction
from bura.store import StorageError, online

LEASE_MS = 15_000
LINGER_MS = 6_000  # longer than loading the next page, or the gap between two polls
LONGEST_SILENCE_SECONDS = 40  # a sleeping phone keeps its socket and says nothing

_RENEWAL_MS = LEASE_MS // 3
_ROUND_SECONDS = 1


class Online:
    def __init__(self, runner: Runner, on_change: Callable[[], None]) -> None:
        self._runner = runner
        self._on_change = on_change
        self._server_id = secrets.token_hex(8)
        self._seen_ms: dict[str, int] = {}  # by player, while they linger
        self._listed: set[str] = set()
        self._renewed_ms = 0

    def note(self, player_id: str) -> None:
        """One of the player's inbox sockets has opened or closed."""
        self._seen_ms[player_id] = self._runner.runtime.now_ms()

    def note_poll(self, player_id: str) -> None:
        """They have asked for their challenges, as a listening bot does each second."""
        self.note(player_id)

    async def keep_leases(self, news: News) -> None:
        while True:
            await asyncio.sleep(_ROUND_SECONDS)
            now_ms = self._runner.runtime.now_ms()
            here = self._lingering(now_ms) | _awake(news)
            is_due = bool(here) and abs(now_ms - self._renewed_ms) >= _RENEWAL_MS
            if is_due or here != self._listed:
                await self._list(here, now_ms)

    def _lingering(self, now_ms: int) -> set[str]:
        self._seen_ms = {each: ms for each, ms in self._seen_ms.items() if now_ms - ms < LINGER_MS}
        return set(self._seen_ms)

    async def _list(self, here: set[str], now_ms: int) -> None:
        server_id, listed = self._server_id, self._listed

        def command(tx: Transaction) -> None:
            # Another server clears the list of one that has stalled for the whole of its lease.
            stored = listed if online.renew(tx.connection, server_id, now_ms + LEASE_MS) else set()
            online.remove(tx.connection, server_id, stored - here)
            online.add(tx.connection, server_id, here - stored, now_ms)
            online.remove_lapsed(tx.connection, now_ms)

        try:
            await self._runner.write(command)
        except StorageError:  # the timekeeper reports it
            # Whether it was written is unknown, so that list is left to lapse.
            self._server_id, self._listed = secrets.token_hex(8), set()
        else:
            self._listed, self._renewed_ms = here, now_ms
            if here != listed:
                self._on_change()


def _awake(news: News) -> set[str]:
    """Those with an inbox socket here that still speaks. A quiet one is asked to."""
    awake, now = set(), time.monotonic()
    for player_id, heard in news.last_heard.items():
        silence_seconds = now - heard
        if silence_seconds < LONGEST_SILENCE_SECONDS:
            awake.add(player_id)
            if silence_seconds > LONGEST_SILENCE_SECONDS / 2:
                news.call(player_id, RollCall())
    return awake
