"""Offers and seats that stand only while their players are there, since the deal starts the clock.

Whichever server holds a player's inbox socket keeps a lease on them in the database. So any
server can tell that they are there, and a dead server's leases expire.
"""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress

from bura.cardroom.games import clocks, offers, seating
from bura.cardroom.games.game import Lapse, Status, creator_of, place_of
from bura.cardroom.live.inbox import Rival, RollCall
from bura.cardroom.live.news import News
from bura.cardroom.runner import Runner
from bura.cardroom.transaction import Transaction
from bura.store import StorageError, games
from bura.store import offers as stored_offers
from bura.store.offers import Attended

_ROUND_SECONDS = 1
_SHORTEST_GAP_SECONDS = 0.05
_RENEWAL_MS = 2_000


class Attendance:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._moved: set[str] = set()  # players who have come or gone since the last round
        self._has_moved = asyncio.Event()

    def note(self, player_id: str) -> None:
        """One of the player's inbox sockets has opened or closed."""
        self._moved.add(player_id)
        self._has_moved.set()

    async def keep_leases(self, news: News) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(_ROUND_SECONDS):
                    await self._has_moved.wait()
            self._has_moved.clear()
            moved, self._moved = self._moved, set()
            with suppress(StorageError):  # the timekeeper reports it
                await self._take_roll(news, moved)
            await asyncio.sleep(_SHORTEST_GAP_SECONDS)

    async def keep_pairing(self, news: News) -> None:
        """Two may be left waiting on the same terms, as when a reservation is never used."""
        while True:
            await asyncio.sleep(_ROUND_SECONDS)
            with suppress(StorageError):
                for offer in await self._runner.read(_with_rivals) if news.inbox_owners() else ():
                    news.call(creator_of(offer).player_id or "", Rival(offer.id))

    async def _take_roll(self, news: News, moved: set[str]) -> None:
        now_ms, attended = await self._runner.look_up(_attended)
        leases: list[Attended] = []
        deserted: list[Attended] = []
        for lease in attended:
            player_id, until_ms = lease.player_id, lease.attended_until_ms
            if (heard := news.last_heard.get(player_id)) is not None:
                silence_ms = round(1000 * (time.monotonic() - heard))
                if silence_ms > _RENEWAL_MS:
                    news.call(player_id, RollCall())
                # A sleeping phone keeps its socket and says nothing. Its offer waits, unseen.
                lease_ms = now_ms + max(clocks.ATTENDANCE_MS - silence_ms, -clocks.PAGE_TURN_MS)
                if not lease.is_creator and silence_ms > clocks.ATTENDANCE_MS:
                    if now_ms - until_ms > clocks.LONGEST_ABSENCE_MS:  # others wait for a seat
                        deserted.append(lease)
                elif lease_ms - until_ms >= _RENEWAL_MS:
                    leases.append(lease._replace(attended_until_ms=lease_ms))
            elif player_id in moved and until_ms > now_ms:
                leases.append(lease._replace(attended_until_ms=now_ms))
            elif now_ms - until_ms > clocks.LONGEST_ABSENCE_MS:
                deserted.append(lease)
        if leases:
            await self._runner.write(
                lambda tx: stored_offers.set_attended_until(tx.connection, leases)
            )
        await asyncio.gather(*(self._runner.write(_lapsing(lease)) for lease in deserted))


def _attended(tx: Transaction) -> tuple[int, list[Attended]]:
    return tx.now_ms, stored_offers.attended(tx.connection)


def _with_rivals(tx: Transaction) -> list[games.Game]:
    found = stored_offers.with_rivals(tx.connection, tx.now_ms, tx.now_ms)
    return [offer for offer in found if len(offer.seats) == 1]  # a host with company stays


def _lapsing(lease: Attended) -> Callable[[Transaction], None]:
    def command(tx: Transaction) -> None:
        offer = games.lock(tx.connection, lease.id)
        if offer is None or offer.status != Status.OPEN or clocks.was_down(tx):
            return
        seat = place_of(offer, lease.player_id)
        until_ms = clocks.lease_of(offer, seat) if seat else None
        if seat and until_ms is not None and tx.now_ms - until_ms > clocks.LONGEST_ABSENCE_MS:
            if seat.is_creator:
                offers.lapse(tx, offer, Lapse.EXPIRED)
            else:
                seating.unseat(tx, offer, seat)

    return command
