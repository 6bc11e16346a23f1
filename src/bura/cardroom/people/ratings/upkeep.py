"""Carrying on the long work on ratings, in short transactions between the players' own."""

import asyncio
from contextlib import suppress

from bura.cardroom.games.game import Kind, player_ids
from bura.cardroom.people import ladder
from bura.cardroom.people.ratings import entering, voiding
from bura.cardroom.runner import Runner
from bura.cardroom.transaction import Transaction
from bura.store import StorageError, games, locks, players
from bura.store.ratings import pending

GAMES_AT_ONCE = 50
STEPS_BEFORE_SERVING = 40

_BUSY_SECONDS = 0.02
_IDLE_SECONDS = 2


async def get_ahead(runner: Runner) -> None:
    """A small site's ratings are whole before anybody sees them. A large one does not wait."""
    for _ in range(STEPS_BEFORE_SERVING):
        if not await _try_a_step(runner):
            return


async def keep_up(runner: Runner) -> None:
    while True:
        await asyncio.sleep(_BUSY_SECONDS if await _try_a_step(runner) else _IDLE_SECONDS)


def step(tx: Transaction) -> bool:
    """Returns whether there was anything to do."""
    locks.take(tx.connection, voiding.LOCK)
    return voiding.step(tx) or _enter_backlog(tx)


async def _try_a_step(runner: Runner) -> bool:
    with suppress(StorageError):  # the heartbeat reports it
        if await runner.look_up(lambda tx: pending.has_any(tx.connection)):
            return await runner.write(step)
    return False


def _enter_backlog(tx: Transaction) -> bool:
    game_ids = pending.take_games(tx.connection, GAMES_AT_ONCE)
    found = {game.id: game for game in games.several(tx.connection, game_ids)}
    counted = [
        game
        for game in map(found.__getitem__, game_ids)
        if game.kind == Kind.COMPUTER or entering.is_between_accounts(game)
    ]
    everybody = sorted({player_id for game in counted for player_id in player_ids(game)})
    erased = {each for each in everybody if players.lock(tx.connection, each).is_erased}
    for game in counted:
        if not erased.isdisjoint(player_ids(game)):
            continue
        if game.kind == Kind.COMPUTER:
            ladder.enter(tx, game, game.ended_ms or 0)
        else:
            entering.enter(tx, entering.played_in(game, game.ended_ms or 0))
    return bool(game_ids)
