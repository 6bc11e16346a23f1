"""Clearing guests who own nothing and have not visited for 90 days.

Only a guest whose token has a `seen_ms` can be cleared. Guests from before that column have none,
and a guest loses it for good on being found to own anything.
"""

import asyncio
from contextlib import suppress

from bura.cardroom.people import tokens
from bura.cardroom.runner import Runner
from bura.cardroom.transaction import Transaction
from bura.store import StorageError, guests, heartbeat, ledger
from bura.store.tokens import Token
from bura.wallet import transfers

_HOUR_MS = 60 * 60 * 1000

IDLE_MS = 90 * 24 * _HOUR_MS
VISIT_MS = _HOUR_MS  # requests within this long of a noted visit write nothing
LONGEST_GAP_MS = 7 * 24 * _HOUR_MS  # more downtime, or a larger clock jump, restarts the 90 days

_MOST_AT_ONCE = 20


class Visits:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._noting: dict[str, asyncio.Task[bool]] = {}  # by player

    async def identify(self, token: str) -> str | None:
        """The id of the player whom the token stands for."""
        found = await self._runner.look_up(lambda tx: tokens.find(tx, token))
        if found is None or found.seen_ms is None:
            return found.player_id if found else None
        away_ms = self._runner.runtime.now_ms() - found.seen_ms
        if abs(away_ms) > VISIT_MS:
            noting = self._note(found.player_id)
            # Only a guest who could be cleared at this moment must wait, to learn who was first.
            if away_ms > IDLE_MS - LONGEST_GAP_MS and not await asyncio.shield(noting):
                return None
        return found.player_id

    def _note(self, player_id: str) -> asyncio.Task[bool]:
        if player_id not in self._noting:
            self._noting[player_id] = asyncio.create_task(self._write(player_id))
            self._noting[player_id].add_done_callback(lambda _: self._noting.pop(player_id))
        return self._noting[player_id]

    async def _write(self, player_id: str) -> bool:
        with suppress(StorageError):  # the timekeeper reports it
            return await self._runner.write(lambda tx: note_visit(tx, player_id))
        return True


def note_visit(tx: Transaction, player_id: str) -> bool:
    """Returns whether the guest is still there."""
    is_there = guests.set_seen(tx.connection, player_id, tx.now_ms)
    if guests.owns_anything(tx.connection, player_id):
        guests.keep(tx.connection, player_id)
    return is_there


def note_gap(tx: Transaction, last_beat_ms: int, beat_ms: int) -> None:
    """Nobody could visit while the site was down, so that is not idleness."""
    if abs(beat_ms - last_beat_ms) > LONGEST_GAP_MS:
        heartbeat.set_steady_since(tx.connection, beat_ms)


async def clear_some(runner: Runner) -> bool:
    """Returns whether more may remain. With nothing to do, it writes nothing."""
    # A page that stays open makes no request, but its player is online.
    if online := await runner.read(_online_unnoted):
        await runner.write(lambda tx: [note_visit(tx, each) for each in online])
        return True
    if idle := await runner.read(_idle):
        await runner.write(lambda tx: [clear(tx, each) for each in idle])
    return len(idle) == _MOST_AT_ONCE


def clear(tx: Transaction, token: Token) -> bool:
    """Unless the guest has come back or owns something. Their one grant leaves the ledger too."""
    player_id = token.player_id
    if not guests.lock_if_idle(tx.connection, player_id, _idle_before_ms(tx)):
        return False
    if guests.owns_anything(tx.connection, player_id):
        guests.keep(tx.connection, player_id)
        return False
    ledger.remove(tx.connection, transfers.grant(player_id, 0))
    guests.remove(tx.connection, player_id)
    tx.revoked.append(token.digest)
    return True


def _online_unnoted(tx: Transaction) -> list[str]:
    return guests.online(tx.connection, tx.now_ms, tx.now_ms - VISIT_MS, _MOST_AT_ONCE)


def _idle(tx: Transaction) -> list[Token]:
    return guests.seen_before(tx.connection, _idle_before_ms(tx), _MOST_AT_ONCE)


def _idle_before_ms(tx: Transaction) -> int:
    """A guest last seen before this is idle. It is 0 until the site has run steadily that long."""
    before_ms = tx.now_ms - IDLE_MS - VISIT_MS
    beat_ms, steady_since_ms = heartbeat.steady_run(tx.connection)
    is_steady = steady_since_ms <= before_ms and abs(tx.now_ms - beat_ms) <= VISIT_MS
    return before_ms if is_steady else 0
