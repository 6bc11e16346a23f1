"""The cardroom at work: it runs commands, announces what they change, and keeps time."""

import asyncio
import logging
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import Any, TypeVar

from bura.cardroom import play, retries
from bura.cardroom.dealer import Dealer
from bura.cardroom.game import is_computers_turn
from bura.cardroom.news import News
from bura.cardroom.transaction import Transaction
from bura.cardroom.views import GameView, view_of
from bura.store import Connection, Database, StorageError, games
from bura.store.games import Game

T = TypeVar("T")

_SWEEP_MS = 1_000
_SWEEPS_BETWEEN_TIDYING = 600
_MOST_DUE_AT_ONCE = 1_000

_log = logging.getLogger(__name__)


class Cardroom:
    def __init__(self, database: Database, dealer: Dealer | None = None) -> None:
        self._database = database
        self._dealer = dealer or Dealer()
        self._news = News()
        self._thinkers = ThreadPoolExecutor(2, "think")
        self._tasks: set[asyncio.Task[Any]] = set()
        self._attended: set[tuple[str, int]] = set()

    async def read(self, query: Callable[[Transaction], T]) -> T:
        return await self._database.read(lambda connection: query(self._begin(connection)))

    async def write(self, command: Callable[[Transaction], T]) -> T:
        """Run the command, and return once it is on disk."""
        # A caller who hangs up must not keep the others from hearing of the change.
        return await asyncio.shield(self._write_and_announce(command))

    async def watch(self, player_id: str, game_id: str) -> AsyncGenerator[GameView, None]:
        """The game now, and at each change."""
        # Listening starts before the read, so no change can fall between the two.
        with self._news.watching(game_id) as watch:
            game = await self.read(lambda tx: games.get(tx.connection, game_id))
            game, seat = play.seated(game, player_id)
            watch.offer(game)
            while True:
                yield view_of(await watch.next(), seat)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Keep time. What is due is in the database, so a restart picks up where this left off."""
        await asyncio.to_thread(play.load_opponents)
        self._spawn(self._sweep())
        try:
            yield
        finally:
            for task in self._tasks:
                task.cancel()
            await asyncio.gather(*self._tasks, return_exceptions=True)
            self._thinkers.shutdown()

    def _begin(self, connection: Connection) -> Transaction:
        return Transaction(connection, self._dealer, self._dealer.now_ms())

    async def _write_and_announce(self, command: Callable[[Transaction], T]) -> T:
        def work(connection: Connection) -> tuple[T, list[Game]]:
            tx = self._begin(connection)
            return command(tx), tx.changed

        answer, changed = await self._database.write(work)
        for game in changed:
            self._news.announce(game)
            if is_computers_turn(game):
                self._attend(game)
        return answer

    async def _sweep(self) -> None:
        sweeps, is_untidy = 0, False
        while True:
            try:
                for game in await self.read(_due_soon):
                    self._attend(game)
                if is_untidy or sweeps % _SWEEPS_BETWEEN_TIDYING == 0:
                    is_untidy = await self.write(retries.forget_old)
            except StorageError as error:
                _log.error("%s", error)
            sweeps += 1
            await asyncio.sleep(_SWEEP_MS / 1000)

    def _attend(self, game: Game) -> None:
        if (game.id, game.version) not in self._attended:
            self._attended.add((game.id, game.version))
            self._spawn(self._act_when_due(game))

    async def _act_when_due(self, game: Game) -> None:
        try:
            action = None
            # The computer thinks first and then waits out its delay, so the time tells nothing.
            if is_computers_turn(game):
                loop = asyncio.get_running_loop()
                action = await loop.run_in_executor(self._thinkers, play.computers_choice, game)
            while (wait_ms := (game.due_ms or 0) - self._dealer.now_ms()) > 0:
                await asyncio.sleep(min(wait_ms, _SWEEP_MS) / 1000)
            await self.write(lambda tx: play.act_for_table(tx, game, action))
        except Exception as error:
            # Only the kind of error: its text could name a hidden card. The sweep tries again.
            _log.error("game %s could not go on: %s", game.id, type(error).__name__)
        finally:
            self._attended.discard((game.id, game.version))

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)


def _due_soon(tx: Transaction) -> list[Game]:
    return games.due(tx.connection, tx.now_ms + _SWEEP_MS, _MOST_DUE_AT_ONCE)
