"""The cardroom at work: it runs commands, and announces what they change."""

import asyncio
import logging
from collections import Counter
from collections.abc import AsyncGenerator, AsyncIterator, Callable
from contextlib import aclosing, asynccontextmanager
from typing import Any, TypeVar

from bura.cardroom.games import computer
from bura.cardroom.games.game import is_computers_turn, seated, visible
from bura.cardroom.games.timekeeper import Timekeeper
from bura.cardroom.games.views import GameView, view_of
from bura.cardroom.live import inbox, lobby
from bura.cardroom.live.attendance import Attendance
from bura.cardroom.live.catching_up import CatchingUp
from bura.cardroom.live.inbox import Call, Inbox, InboxWatch
from bura.cardroom.live.lobby import Lobby, LobbyFeed
from bura.cardroom.live.news import News
from bura.cardroom.live.presence import ROLL_CALL_SECONDS
from bura.cardroom.live.watch import PHRASES, Passing, Phrase, Watch
from bura.cardroom.people import tokens
from bura.cardroom.people.passwords import Passwords
from bura.cardroom.refusal import Refusal
from bura.cardroom.runtime import Runtime
from bura.cardroom.transaction import Transaction
from bura.store import Bus, Connection, Database, games
from bura.store.games import Game

T = TypeVar("T")

_log = logging.getLogger(__name__)


class Cardroom:
    def __init__(
        self, database: Database, runtime: Runtime | None = None, bus: Bus | None = None
    ) -> None:
        self.runtime = runtime or Runtime()
        self.bus = bus or Bus()
        self.passwords = Passwords()
        self.timekeeper = Timekeeper(self)
        self.versions_saved = 0
        self.endings: Counter[str] = Counter()
        self._database = database
        self._lobby = LobbyFeed(lambda: self.read(lobby.listing))
        self._catching_up = CatchingUp(database)
        self._news = News(self.bus, self._catching_up.mark_stale, self._lobby.mark_stale)
        self._attendance = Attendance(self.read, self.write)
        self._unfinished_writes: set[asyncio.Future[Any]] = set()

    @property
    def sockets(self) -> int:
        return self._news.sockets

    async def read(self, query: Callable[[Transaction], T]) -> T:
        return await self._database.read(lambda connection: query(self._begin(connection)))

    async def identify(self, token: str) -> str | None:
        """The id of the player whom the token stands for."""
        return await self._database.look_up(lambda each: tokens.identify(self._begin(each), token))

    async def write(self, command: Callable[[Transaction], T]) -> T:
        """Run the command, and return once it is on disk. It may be run more than once."""

        def work(connection: Connection) -> tuple[T, Transaction]:
            tx = self._begin(connection)
            return command(tx), tx

        written = self._database.write(work)
        self._unfinished_writes.add(written)
        written.add_done_callback(self._announce)
        # A caller who hangs up must not keep the others from hearing of the change.
        return (await asyncio.shield(written))[0]

    async def watch(
        self, player_id: str, token: str, game_id: str
    ) -> AsyncGenerator[GameView | Passing, None]:
        """The game now and at each change, and passing news, for as long as the token lasts."""
        watch = Watch(player_id, tokens.digest_of(token))
        visible(await self._game(game_id), player_id)
        with self._news.watching(game_id, watch):
            # Read again, now that no later change can pass unheard.
            self._news.deliver(visible(await self._game(game_id), player_id))
            while True:
                news = await watch.next()
                yield (
                    view_of(news, player_id, self.runtime.now_ms())
                    if isinstance(news, Game)
                    else news
                )

    async def watch_inbox(self, player_id: str, token: str) -> AsyncGenerator[Inbox | Call, None]:
        """The player's inbox now and at each change. While it is read, they count as there."""
        watch = InboxWatch(player_id, tokens.digest_of(token))
        try:
            with self._news.following(watch):
                self._attendance.note(player_id)
                while True:
                    yield await watch.next(
                        lambda: self.read(lambda tx: inbox.snapshot(tx, player_id))
                    )
        finally:
            self._attendance.note(player_id)

    def note_heard(self, player_id: str) -> None:
        """One of the player's pages has shown that it is awake."""
        self._news.note_heard(player_id)

    async def watch_lobby(self, player_id: str) -> AsyncGenerator[Lobby, None]:
        with self._news.socket_of(player_id):
            async with aclosing(self._lobby.follow()) as lobbies:
                async for each in lobbies:
                    yield each

    async def say(self, player_id: str, game_id: str, phrase: str) -> None:
        if phrase not in PHRASES:
            raise Refusal("unknown_phrase", names=", ".join(PHRASES))
        _, seat = seated(await self._game(game_id), player_id)
        self._news.say(game_id, Phrase(seat, phrase))

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Keep time and listen to the other servers. Leaving waits for the writes in hand."""
        await asyncio.to_thread(computer.load_opponents)
        async with self.bus.listening(self._news.hear):
            await self.timekeeper.beat()  # downtime is given back before anybody is served
            chores = [
                asyncio.create_task(chore)
                for chore in (
                    self.timekeeper.keep_beating(),
                    self.timekeeper.keep_time(),
                    self.timekeeper.keep_tidy(),
                    self._catching_up.fetch_stale(self._news),
                    self._catching_up.check_all(self._news),
                    self._lobby.keep_fresh(),
                    self._attendance.keep_leases(self._news),
                    self._attendance.keep_pairing(self._news),
                    self._call_rolls(),
                )
            ]
            try:
                yield
            finally:
                for chore in chores:
                    chore.cancel()
                await asyncio.gather(*chores, *self._unfinished_writes, return_exceptions=True)
                self.passwords.close()

    async def _game(self, game_id: str) -> Game | None:
        return await self._database.look_up(lambda each: games.get(each, game_id))

    def _begin(self, connection: Connection) -> Transaction:
        return Transaction(connection, self.runtime, self.runtime.now_ms())

    def _announce(self, written: asyncio.Future[tuple[Any, Transaction]]) -> None:
        self._unfinished_writes.discard(written)
        if written.cancelled() or written.exception():
            return
        tx = written.result()[1]
        self._news.sign_out(set(tx.revoked))
        for player_id in tx.touched:
            self._news.touch(player_id)
        for game in tx.changed:
            self._news.announce(game)
            if is_computers_turn(game):
                self.timekeeper.attend(game)
            if not game.rematch_id:
                self._count(game)

    def _count(self, game: Game) -> None:
        self.versions_saved += 1
        if game.reason:
            self.endings[game.reason] += 1
            _log.info("game ended", extra={"game": game.id, "reason": game.reason})

    async def _call_rolls(self) -> None:
        while True:
            self._news.call_roll()
            await asyncio.sleep(ROLL_CALL_SECONDS)
