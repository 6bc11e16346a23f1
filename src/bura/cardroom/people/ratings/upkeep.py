"""Carrying on the long work on ratings, in short transactions between the players' own."""

import asyncio
import logging
from contextlib import suppress

from bura.cardroom.games.game import Kind, Status, player_ids
from bura.cardroom.people import ladder
from bura.cardroom.people.ratings import entering, replaying, voiding
from bura.cardroom.runner import Runner
from bura.cardroom.transaction import Transaction
from bura.store import StorageError, games, locks, players
from bura.store.games import Game
from bura.store.ratings import pending

GAMES_AT_ONCE = 25
STEPS_BEFORE_SERVING = 300

_REST_SECONDS = 0.02
_IDLE_SECONDS = 2

_log = logging.getLogger(__name__)


class Upkeep:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._has_news = asyncio.Event()

    def note(self, tx: Transaction) -> None:
        """A game that has just ended may have left work, which its players should not wait for."""
        if any(game.status == Status.OVER and game.kind != Kind.COMPUTER for game in tx.changed):
            self._has_news.set()

    async def get_ahead(self) -> None:
        """A club's ratings are whole before anybody sees them. A large site does not wait."""
        for _ in range(STEPS_BEFORE_SERVING):
            if not await self._try_a_step():
                return

    async def keep_up(self) -> None:
        while True:
            self._has_news.clear()
            if not await self._try_a_step():
                with suppress(TimeoutError):
                    async with asyncio.timeout(_IDLE_SECONDS):
                        await self._has_news.wait()
            await asyncio.sleep(_REST_SECONDS)

    async def _try_a_step(self) -> bool:
        with suppress(StorageError):  # the heartbeat reports it
            if await self._runner.look_up(lambda tx: pending.has_any(tx.connection)):
                return await self._runner.write(step)
        return False


def step(tx: Transaction) -> bool:
    """Returns whether there was anything to do."""
    locks.take(tx.connection, voiding.LOCK)
    if not pending.has_backlog(tx.connection):
        return voiding.step(tx)
    if not replaying.step(tx):  # first, as it would have been when those games were played
        _enter_backlog(tx)
    return True


def _enter_backlog(tx: Transaction) -> None:
    game_ids = pending.oldest_games(tx.connection, GAMES_AT_ONCE)
    found = {game.id: game for game in games.several(tx.connection, game_ids)}
    everybody = sorted({player_id for game in found.values() for player_id in player_ids(game)})
    erased = {each for each in everybody if players.lock(tx.connection, each).is_erased}
    for game in map(found.__getitem__, game_ids):
        pending.take_game(tx.connection, game.id, game.ended_ms or 0)
        if erased.isdisjoint(player_ids(game)) and _enter(tx, game):
            return


def _enter(tx: Transaction, game: Game) -> bool:
    """Returns whether it has left ratings to be replayed."""
    try:
        ladder.enter(tx, game, game.ended_ms or 0)
        if entering.is_between_accounts(game):
            return entering.enter(tx, entering.played_in(game, game.ended_ms or 0))
    except ValueError:  # one damaged game must not hold back every later one
        _log.error("game %s cannot be read, and is left unrated: run bura audit", game.id)
    return False
