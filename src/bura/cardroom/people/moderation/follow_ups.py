"""Carrying a ban or a rename to all of a player's games, in many short transactions.

The act leaves a row that goes only after the last of them, so a crash loses nothing. Any step may
be taken twice, or by two servers at once.
"""

import asyncio
from contextlib import suppress
from functools import partial

from bura.cardroom.games import offers, play, seating
from bura.cardroom.games.game import Status, place_of, player_ids
from bura.cardroom.runner import Runner
from bura.cardroom.tournaments import organising
from bura.cardroom.transaction import Transaction
from bura.store import StorageError, accounts, games, idempotency, moderation, renames, stakes
from bura.store.moderation import FollowUp

_SETTLED_AT_ONCE = 4
_SIGNED_AT_ONCE = 250
_PAUSE_SECONDS = 0.02  # or the command line could keep SQLite's one lock from the site
_CHECK_SECONDS = 30


class FollowUps:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner

    async def finish(self) -> None:
        for each in await self._runner.read(lambda tx: moderation.all_follow_ups(tx.connection)):
            await _finish(self._runner, each)

    async def keep_finishing(self) -> None:
        """Take up what a server or a command left when it died."""
        while True:
            with suppress(StorageError):  # the timekeeper reports it
                await self.finish()
            await asyncio.sleep(_CHECK_SECONDS)


async def _finish(runner: Runner, follow_up: FollowUp) -> None:
    player_id = follow_up.player_id
    await runner.write(lambda tx: _expel(tx, player_id))  # first, so no round pairs them again
    while await runner.write(lambda tx: _settle_some(tx, player_id)):
        await asyncio.sleep(_PAUSE_SECONDS)
    if replacements := await runner.read(lambda tx: _replacements(tx, player_id)):
        while await runner.write(lambda tx: _sign_invitations(tx, player_id)):
            await asyncio.sleep(_PAUSE_SECONDS)
        below = None
        while below := await runner.write(partial(_sign_staked, player_id=player_id, below=below)):
            await asyncio.sleep(_PAUSE_SECONDS)
        holders = await runner.read(lambda tx: idempotency.holders_of(tx.connection, replacements))
        for holder in holders:
            await runner.write(partial(_sign_records, player_id=player_id, holder=holder))
    await runner.write(lambda tx: moderation.remove_follow_up(tx.connection, follow_up))


def _expel(tx: Transaction, player_id: str) -> None:
    if moderation.is_banned(tx.connection, player_id):
        organising.expel(tx, player_id)


def _settle_some(tx: Transaction, player_id: str) -> bool:
    """Give up a banned player's games and offers. Returns whether it found any."""
    if not moderation.is_banned(tx.connection, player_id):
        return False
    seen = [
        *games.inviting(tx.connection, player_id, _SETTLED_AT_ONCE),
        *stakes.unfinished(tx.connection, player_id, _SETTLED_AT_ONCE),
    ]
    locked = [games.lock(tx.connection, each) for each in sorted({game.id for game in seen})]
    theirs = [game for game in locked if game and not game.reason and place_of(game, player_id)]
    offers.lock_players(tx, *(each for game in theirs for each in player_ids(game)))
    for game in theirs:
        give_up = play.resign if game.status == Status.PLAYING else seating.withdraw
        give_up(tx, player_id, game.id)
    return bool(seen)


def _sign_invitations(tx: Transaction, player_id: str) -> bool:
    """Returns whether it found any under a former name."""
    account = accounts.get(tx.connection, player_id)
    if account is None:
        return False
    ids = renames.inviting_as_another(tx.connection, player_id, account.name, _SIGNED_AT_ONCE)
    _sign(tx, player_id, ids)
    return bool(ids)


def _sign_staked(tx: Transaction, player_id: str, below: int | None) -> int | None:
    """Returns the `below` of the next part, or None at the end."""
    staked = renames.staked(tx.connection, player_id, below, _SIGNED_AT_ONCE)
    _sign(tx, player_id, list(staked.values()))
    return min(staked) if len(staked) == _SIGNED_AT_ONCE else None


def _sign(tx: Transaction, player_id: str, game_ids: list[str]) -> None:
    """The games keep their versions, or a move on its way would be refused as stale."""
    unfinished = renames.lock_games(tx.connection, game_ids)
    if account := accounts.get(tx.connection, player_id):
        renames.sign_seats(tx.connection, game_ids, player_id, account.name)
        tx.touched += {
            each for game in games.several(tx.connection, unfinished) for each in player_ids(game)
        }


def _sign_records(tx: Transaction, player_id: str, holder: str) -> None:
    idempotency.replace(tx.connection, holder, _replacements(tx, player_id))


def _replacements(tx: Transaction, player_id: str) -> dict[str, str]:
    account = accounts.get(tx.connection, player_id)
    return {
        old: new
        for former in renames.of_player(tx.connection, player_id)
        if account and former.name != account.name
        for old, new in idempotency.renaming(former.name, account.name).items()
    }
