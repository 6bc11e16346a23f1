"""People's moves. Those that wait together share a transaction, and its few statements."""

import asyncio
import logging
from collections import deque

from bura.cardroom.games import play
from bura.cardroom.games.play import MoveRequest
from bura.cardroom.runner import Runner
from bura.store import StorageError
from bura.store.games import Game

_MOST_AT_ONCE = 128
_MOST_WAITING = 20_000
_LINGER_SECONDS_PER_MOVE = 0.002
_LONGEST_LINGER_SECONDS = 0.008

_Waiting = tuple[MoveRequest, asyncio.Future[Game | None]]

_log = logging.getLogger(__name__)


class MoveQueue:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._waiting: deque[_Waiting] = deque()
        self._draining: asyncio.Task[None] | None = None

    async def play(self, request: MoveRequest) -> Game | str:
        """As `play.move`, once it is on disk."""
        if len(self._waiting) >= _MOST_WAITING:
            raise StorageError(f"the database {self._runner.database.name} is too far behind")
        played: asyncio.Future[Game | None] = asyncio.get_running_loop().create_future()
        self._waiting.append((request, played))
        if self._draining is None or self._draining.done():
            self._draining = asyncio.create_task(self._drain())
        return await played or await self._runner.write(lambda tx: play.move(tx, *request))

    async def _drain(self) -> None:
        while self._waiting:
            group = [self._waiting.popleft() for _ in range(min(len(self._waiting), _MOST_AT_ONCE))]
            await self._play_together(group)
            # A lone move never waits. A crowd waits a little, and its next group is larger.
            if len(group) > 1 and len(self._waiting) < _MOST_AT_ONCE:
                linger = (len(group) - 1) * _LINGER_SECONDS_PER_MOVE
                await asyncio.sleep(min(linger, _LONGEST_LINGER_SECONDS))

    async def _play_together(self, group: list[_Waiting]) -> None:
        """Give each its game, or None if it must have a transaction of its own."""
        firsts = {request.game_id: request for request, _ in reversed(group)}
        moved: dict[str, Game] = {}
        failure = None
        try:
            games = await self._runner.write(lambda tx: play.move_all(tx, firsts))
            moved = {game.id: game for game in games}
        except StorageError as error:
            failure = error
        except Exception as error:
            # Alone, only the move that caused it fails. The error's text could name a hidden card.
            _log.error("moves could not be played together: %s", type(error).__name__)
        for request, played in group:
            game = moved.pop(request.game_id, None)
            if played.cancelled():
                continue
            if failure:
                played.set_exception(failure)
            else:
                played.set_result(game)
