"""What the table does by itself. All that is due is in the database, so any server can do it."""

import asyncio
import logging
from collections.abc import Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from bura.cardroom import retries
from bura.cardroom.games import clocks, computer
from bura.cardroom.games.game import is_between_deals, is_computers_turn
from bura.cardroom.games.move_queue import MoveQueue
from bura.cardroom.games.play import Due
from bura.cardroom.people import idle_guests
from bura.cardroom.runner import Runner
from bura.cardroom.study import reviews
from bura.cardroom.transaction import Transaction
from bura.store import StorageError, games, heartbeat
from bura.store.games import Game

_PATIENCE_SECONDS = 10  # for a beat, before the database counts as away
_TIDY_SECONDS = 60
_MOST_DUE_AT_ONCE = 1_000

_log = logging.getLogger(__name__)


class Timekeeper:
    def __init__(self, runner: Runner, moves: MoveQueue) -> None:
        self.is_beating = False  # whether its last write worked
        self._runner = runner
        self._moves = moves
        self._thinkers = ThreadPoolExecutor(2, "think")
        self._attending: dict[tuple[str, int], asyncio.Task[None]] = {}
        self._has_begun = False

    def chores(self) -> list[Coroutine[Any, Any, None]]:
        return [self.keep_beating(), self.keep_time(), self.keep_tidy()]

    def note(self, tx: Transaction) -> None:
        """What a commit has made due soon cannot wait for the next look at the database."""
        for game in tx.changed:
            if is_computers_turn(game) or is_between_deals(game):
                self.attend(game)

    async def beat(self) -> None:
        def command(tx: Transaction) -> None:
            heartbeat.require_room(tx.connection)
            last_ms, now_ms = clocks.beat(tx, is_first=not self._has_begun)
            idle_guests.note_gap(tx, last_ms, now_ms)

        # A stalled disk, or a standby that is gone, gives no error: the write just waits.
        overdue = asyncio.get_running_loop().call_later(
            _PATIENCE_SECONDS, self._note_failure, "the database leaves a write unanswered"
        )
        try:
            await self._runner.write(command)
            self._has_begun = self.is_beating = True
        except StorageError as error:
            self._note_failure(str(error))
        finally:
            overdue.cancel()

    async def keep_beating(self) -> None:
        while True:
            await asyncio.sleep(clocks.BEAT_MS / 1000)
            await self.beat()

    async def keep_time(self) -> None:
        try:
            while True:
                with suppress(StorageError):  # the beat reports it
                    for game in await self._runner.read(_due_soon):
                        self.attend(game)
                await asyncio.sleep(clocks.BEAT_MS / 1000)
        finally:
            for task in self._attending.values():
                task.cancel()
            self._thinkers.shutdown(wait=False, cancel_futures=True)

    async def keep_tidy(self) -> None:
        while True:
            is_untidy = False
            try:
                is_untidy = await self.tidy()
            except StorageError as error:
                _log.error("%s", error)
            await asyncio.sleep(0.1 if is_untidy else _TIDY_SECONDS)

    async def tidy(self) -> bool:
        """Remove a little of what has expired. Returns whether more may remain."""
        remaining = (
            await self._runner.write(retries.forget_old),
            await self._runner.write(reviews.forget_expired),
            await idle_guests.clear_some(self._runner),
        )
        return any(remaining)

    def attend(self, game: Game) -> None:
        key = (game.id, game.version)
        if key not in self._attending:
            self._attending[key] = asyncio.create_task(self._act_when_due(game))
            self._attending[key].add_done_callback(lambda _: self._attending.pop(key))

    def _note_failure(self, cause: str) -> None:
        if self.is_beating or not self._has_begun:
            _log.error("%s", cause)
        self.is_beating = False

    async def _act_when_due(self, game: Game) -> None:
        try:
            action = None
            # The computer thinks first and then waits out its delay, so the time tells nothing.
            if is_computers_turn(game):
                loop = asyncio.get_running_loop()
                action = await loop.run_in_executor(self._thinkers, computer.computers_choice, game)
            while (wait_ms := (game.due_ms or 0) - self._runner.runtime.now_ms()) > 0:
                await asyncio.sleep(min(wait_ms, clocks.BEAT_MS) / 1000)
            await self._moves.act_for_table(Due(game, action))
        except Exception as error:
            # Only the kind of error: its text could name a hidden card. The next beat tries again.
            _log.error("game %s could not go on: %s", game.id, type(error).__name__)


def _due_soon(tx: Transaction) -> list[Game]:
    return games.due(tx.connection, tx.now_ms + clocks.BEAT_MS, _MOST_DUE_AT_ONCE)
