"""The cardroom: its parts, put together and kept running."""

import asyncio
import logging
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager
from typing import Any

from bura import coach
from bura.cardroom.counters import Counters
from bura.cardroom.games import computer
from bura.cardroom.games.move_queue import MoveQueue
from bura.cardroom.games.timekeeper import Timekeeper
from bura.cardroom.live.feeds import Feeds
from bura.cardroom.people.idle_guests import Visits
from bura.cardroom.people.moderation.follow_ups import FollowUps
from bura.cardroom.people.passwords import Passwords
from bura.cardroom.people.ratings.upkeep import Upkeep
from bura.cardroom.runner import Runner
from bura.cardroom.runtime import Runtime
from bura.cardroom.study.queues import Queues
from bura.cardroom.study.reviews import Reviews
from bura.cardroom.tournaments.director import Director
from bura.cardroom.tournaments.overview import Overviews
from bura.store import Bus, Database

_log = logging.getLogger(__name__)


class Cardroom:
    def __init__(
        self, database: Database, runtime: Runtime | None = None, bus: Bus | None = None
    ) -> None:
        self.runtime = runtime or Runtime()
        self.bus = bus or Bus()
        self.passwords = Passwords()
        self.counters = Counters()
        self._runner = runner = Runner(database, self.runtime)
        self.read, self.write = runner.read, runner.write
        self.feeds = Feeds(runner, self.bus)
        self.moves = MoveQueue(runner)
        self.timekeeper = Timekeeper(runner, self.moves)
        self.follow_ups = FollowUps(runner)
        self.queues = Queues()
        self.identify = Visits(runner).identify
        self.reviews = Reviews(runner, self.queues)
        self.director = Director(runner)
        self.tournaments = Overviews(runner)
        self._ratings = Upkeep(runner)
        for listener in (
            self.feeds.announce,
            self.timekeeper.note,
            self.director.note,
            self._ratings.note,
            self.counters.count,
        ):
            runner.after_commit(listener)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Keep time and listen to the other servers. Leaving waits for the writes in hand."""
        await asyncio.to_thread(computer.load_opponents)
        await asyncio.to_thread(coach.warm_up)
        async with self.feeds.listening():
            await self._ratings.get_ahead()
            await self.timekeeper.beat()  # downtime is given back before anybody is served
            chores = [*map(asyncio.create_task, self._chores())]
            for chore in chores:
                chore.add_done_callback(_report_failure)
            try:
                yield
            finally:
                await self.reviews.close()
                await self.queues.close()
                for chore in chores:
                    chore.cancel()
                await asyncio.gather(*chores, return_exceptions=True)
                await self.moves.finish()
                await self._runner.finish_writes()
                self.passwords.close()

    def _chores(self) -> list[Coroutine[Any, Any, None]]:
        return [
            *self.timekeeper.chores(),
            *self.feeds.chores(),
            self.director.keep_going(),
            self._ratings.keep_up(),
            self.follow_ups.keep_finishing(),
        ]


def _report_failure(chore: asyncio.Task[None]) -> None:
    """Nothing awaits a chore until the site stops, so its error would go unseen."""
    if not chore.cancelled() and (error := chore.exception()):
        _log.error("a background task has stopped: restart the server", exc_info=error)
