"""What sockets follow: a game, a player's inbox, and the lobby."""

from collections.abc import AsyncGenerator, AsyncIterator, Callable, Coroutine
from contextlib import aclosing, asynccontextmanager, suppress
from typing import Any, TypeVar

from bura.cardroom.games.game import seated, visible
from bura.cardroom.games.views import GameView, Moment
from bura.cardroom.live import inbox, lobby
from bura.cardroom.live.attendance import Attendance
from bura.cardroom.live.bulletin import Bulletin
from bura.cardroom.live.catching_up import CatchingUp
from bura.cardroom.live.inbox import Call, Inbox, InboxWatch
from bura.cardroom.live.news import News
from bura.cardroom.live.online import Online
from bura.cardroom.live.shared_feed import SharedFeed
from bura.cardroom.live.watch import PHRASES, Phrase, SharedWatch, Watch, do_nothing
from bura.cardroom.people import tokens
from bura.cardroom.refusal import Refusal
from bura.cardroom.runner import Runner
from bura.cardroom.transaction import Transaction
from bura.store import Bus, games
from bura.store.games import Game

T = TypeVar("T")


class Feeds:
    def __init__(self, runner: Runner, bus: Bus) -> None:
        self._runner = runner
        self._bus = bus
        self.lobby = SharedFeed(lambda: runner.read(lobby.listing), lobby.LONGEST_GAP_SECONDS)
        self.online = Online(runner, self.lobby.mark_stale)
        self._catching_up = CatchingUp(runner.database)
        self._news = News(bus, self._catching_up.mark_stale, self.lobby.mark_stale)
        self._attendance = Attendance(runner)
        self.bulletin = Bulletin(runner, self._news.wake_inboxes)

    @property
    def sockets(self) -> int:
        return self._news.sockets

    @asynccontextmanager
    async def watching(
        self,
        player_id: str,
        token: str,
        game_id: str,
        encode: Callable[[GameView, Moment], T],
        on_news: Callable[[], None],
        since: int | None = None,
    ) -> AsyncIterator[Watch[T]]:
        """The game now and at each change, and passing news, for as long as the token lasts."""
        now_ms = self._runner.runtime.now_ms
        watch = Watch(player_id, tokens.digest_of(token), encode, now_ms, since)
        with self._news.watching(game_id, watch) as audience:
            # Read only now, so that no later change can pass unheard.
            audience.welcome(watch, visible(await self._game(game_id), player_id))
            watch.on_news = on_news
            try:
                yield watch
            finally:
                watch.on_news = do_nothing  # or its reader and it would be a cycle

    async def watch_inbox(self, watch: InboxWatch) -> AsyncGenerator[Inbox | Call, None]:
        """The player's inbox now and at each change. While it is read, they count as there."""
        player_id = watch.player_id
        try:
            with self._news.following(watch):
                self._note_coming_or_going(player_id)
                while True:
                    yield await watch.next(
                        lambda: self._runner.read_briefly(lambda tx: inbox.snapshot(tx, player_id)),
                        lambda: self.bulletin.notice,
                        lambda game_ids: self._news.hear_games_for(watch, game_ids),
                    )
        finally:
            self._note_coming_or_going(player_id)

    def note_heard(self, player_id: str) -> None:
        """One of the player's pages has shown that it is awake."""
        self._news.note_heard(player_id)

    async def watch_shared(
        self, player_id: str, token: str, feed: AsyncGenerator[T, None]
    ) -> AsyncGenerator[T, None]:
        """A feed that is the same for everybody, for as long as the token lasts."""
        watch = SharedWatch(player_id, tokens.digest_of(token))
        with self._news.sharing(watch), suppress(StopAsyncIteration):
            async with aclosing(feed):
                while True:
                    yield await watch.next(feed)

    async def say(self, player_id: str, game_id: str, phrase: str) -> None:
        if phrase not in PHRASES:
            raise Refusal("unknown_phrase", names=", ".join(PHRASES))
        _, seat = seated(await self._game(game_id), player_id)
        self._news.say(game_id, Phrase(seat, phrase))

    def announce(self, tx: Transaction) -> None:
        """Tell of all that a committed transaction has changed."""
        self._news.sign_out(set(tx.revoked))
        for player_id in tx.touched:
            self._news.touch(player_id)
        for game in tx.changed:
            self._news.announce(game)

    @asynccontextmanager
    async def listening(self) -> AsyncIterator[None]:
        """Hear the other servers."""
        await self.bulletin.refresh()  # before the first page is drawn
        async with self._bus.listening(self._news.hear):
            yield

    def chores(self) -> list[Coroutine[Any, Any, None]]:
        return [
            self._catching_up.fetch_stale(self._news),
            self._catching_up.check_all(self._news),
            self._attendance.keep_leases(self._news),
            self._attendance.keep_pairing(self._news),
            self.online.keep_leases(self._news),
            self.bulletin.keep_fresh(),
        ]

    def _note_coming_or_going(self, player_id: str) -> None:
        self._attendance.note(player_id)
        self.online.note(player_id)

    async def _game(self, game_id: str) -> Game | None:
        return await self._runner.look_up(lambda tx: games.get(tx.connection, game_id))
