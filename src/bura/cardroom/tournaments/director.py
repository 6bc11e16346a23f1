"""What tournaments do by themselves. All of it is in the database, so any server can do it."""

import asyncio
import logging
from contextlib import suppress
from functools import partial

from bura.cardroom.runner import Runner
from bura.cardroom.tournaments import rounds, swiss
from bura.cardroom.tournaments.rounds import Awards
from bura.cardroom.tournaments.swiss import Field, Pair
from bura.cardroom.tournaments.tournament import Phase
from bura.cardroom.transaction import Transaction
from bura.cardroom.worker import start_worker
from bura.store import StorageError
from bura.store.tournaments import Tournament

_LOOK_SECONDS = 1
_SHORTEST_GAP_SECONDS = 0.05
_BREATH_SECONDS = 0.01  # between two batches of tables, for the games that are being played
_MOST_PAIRED_HERE = 64  # matching holds the GIL, for about a millisecond at this size

_log = logging.getLogger(__name__)


class Director:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._attending: dict[str, asyncio.Task[None]] = {}
        self._has_news = asyncio.Event()

    def note(self, tx: Transaction) -> None:
        """A game that has ended may be the last of its round."""
        if any(game.tournament_id and game.reason for game in tx.changed):
            self._has_news.set()

    async def keep_going(self) -> None:
        try:
            while True:
                self._has_news.clear()
                with suppress(StorageError):  # the timekeeper reports it
                    for tournament in await self._runner.read(rounds.due):
                        self._attend(tournament.id, tournament)
                await asyncio.sleep(_SHORTEST_GAP_SECONDS)
                with suppress(TimeoutError):
                    async with asyncio.timeout(_LOOK_SECONDS):
                        await self._has_news.wait()
        finally:
            for task in self._attending.values():
                task.cancel()

    async def advance(self, tournament_id: str) -> None:
        """Do now what the next look would find."""
        if begun_before := self._attending.get(tournament_id):
            await asyncio.shield(begun_before)
        await asyncio.shield(self._attend(tournament_id))

    def _attend(self, tournament_id: str, due: Tournament | None = None) -> asyncio.Task[None]:
        if tournament_id not in self._attending:
            task = self._attending[tournament_id] = asyncio.create_task(
                self._step(tournament_id, due)
            )
            task.add_done_callback(lambda _: self._attending.pop(tournament_id))
        return self._attending[tournament_id]

    async def _step(self, tournament_id: str, due: Tournament | None) -> None:
        read, write = self._runner.read, self._runner.write
        try:
            if due and due.status == Phase.OPEN:
                await write(partial(rounds.begin_or_lapse, seen=due))
            seen, step = await read(partial(rounds.what_follows, tournament_id=tournament_id))
            if isinstance(step, Awards):
                await write(partial(rounds.finish, seen=seen, awards=step))
            elif step:
                await write(
                    partial(rounds.add_round, seen=seen, field=step, pairs=await _pair(step))
                )
            while await write(partial(rounds.tend_tables, tournament_id=tournament_id)):
                await asyncio.sleep(_BREATH_SECONDS)
        except Exception as error:
            # The next look tries again.
            _log.error("tournament %s could not go on: %s", tournament_id, type(error).__name__)


async def _pair(field: Field) -> list[Pair]:
    if len(field.half_points) <= _MOST_PAIRED_HERE:
        return await asyncio.to_thread(swiss.pair, field)
    return await asyncio.to_thread(_pair_in_a_process, field)


def _pair_in_a_process(field: Field) -> list[Pair]:
    with start_worker() as worker:
        return worker.submit(swiss.pair, field).result()
