"""Moves and next deals. Those that wait together share a transaction, and its few statements."""

import logging

from bura.cardroom.games import play
from bura.cardroom.games.play import Due, MoveRequest
from bura.cardroom.runner import Runner
from bura.store import StorageError
from bura.store.batching import Batcher, Linger
from bura.store.games import Game

_LINGER = Linger(seconds_per_job=0.002, longest_seconds=0.003)

_log = logging.getLogger(__name__)


class MoveQueue:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._batcher: Batcher[MoveRequest | Due, Game | None]
        self._batcher = Batcher(self._play_together, _LINGER, runner.database.name)

    async def play(self, request: MoveRequest) -> Game | str:
        """As `play.move`, once it is on disk."""
        moved = await self._batcher.submit(request)
        return moved or await self._runner.write(lambda tx: play.move(tx, *request))

    async def act_for_table(self, due: Due) -> None:
        if not await self._batcher.submit(due):
            await self._runner.write(lambda tx: play.act_for_table(tx, *due))

    async def finish(self) -> None:
        await self._batcher.finish()

    async def _play_together(self, requests: list[MoveRequest | Due]) -> list[Game | None]:
        """Give each its game, or None if it must have a transaction of its own."""
        firsts = {request.game_id: request for request in reversed(requests)}
        moved: dict[str, Game] = {}
        try:
            games = await self._runner.write(lambda tx: play.move_all(tx, firsts))
            moved = {game.id: game for game in games}
        except StorageError:
            raise
        except Exception as error:
            # Alone, only the move that caused it fails. The error's text could name a hidden card.
            _log.error("moves could not be played together: %s", type(error).__name__)
        return [moved.pop(request.game_id, None) for request in requests]
