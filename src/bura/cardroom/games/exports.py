"""Very many games, a page at a time. Playing each again is nearly all the work.

So every page but the first is written in a child process. On a thread it would take the interpreter
lock from the live tables, and push their deals out of the cache.
"""

import asyncio
import gc
from collections.abc import AsyncIterator, Callable, Iterable
from functools import partial
from typing import NamedTuple, TypeVar

from bura.cardroom.games import deals, history
from bura.cardroom.games.history import PastGame
from bura.cardroom.room import Cardroom
from bura.cardroom.transaction import Transaction
from bura.store import games
from bura.store.games import Game
from bura.store.stakes import Staked

T = TypeVar("T")

PAGE_SIZE = 50


class Exported(NamedTuple):
    past: PastGame
    record: str | None  # None unless it is over, and records were asked for


# It is sent to the child by its name, so it must be a module's own function.
Write = Callable[[Iterable[Exported]], bytes]


def games_of(
    room: Cardroom, player_id: str, write: Write, *, with_records: bool
) -> AsyncIterator[bytes]:
    """The player's games, newest first. No page is empty, unless it is the only one."""

    def read(before: int | None, tx: Transaction) -> tuple[Callable[[], bytes], int | None]:
        page, older = history.staked(tx, player_id, before, PAGE_SIZE)
        return partial(_write_page, write, page, player_id, tx.now_ms, with_records), older

    return _pages(room, read)


async def records(room: Cardroom, game_ids: list[str]) -> AsyncIterator[tuple[str, str]]:
    """Finished games' ids and records, in the order given."""

    def read(start: int | None, tx: Transaction) -> tuple[Callable[[], list[str]], int | None]:
        end = (start or 0) + PAGE_SIZE
        ids = game_ids[start:end]
        page = sorted(games.several(tx.connection, ids), key=lambda game: ids.index(game.id))
        return partial(_write_records, page), end if end < len(game_ids) else None

    in_order = iter(game_ids)
    async for page in _pages(room, read):
        for record in page:
            yield next(in_order), record


async def _pages(
    room: Cardroom, read: Callable[[int | None, Transaction], tuple[Callable[[], T], int | None]]
) -> AsyncIterator[T]:
    """`read` gives the job of writing a page, and where the next one begins."""
    job, place = await room.read(partial(read, None))
    writing = [asyncio.create_task(asyncio.to_thread(job))]  # a short export starts no process
    try:
        while writing:
            if place is not None:  # one page ahead, so that the child need not wait
                job, place = await room.read(partial(read, place))
                writing.append(asyncio.create_task(room.queues.exports.run(_in_child, job)))
            yield await writing.pop(0)
    finally:
        for task in writing:
            task.cancel()


def _in_child(job: Callable[[], T]) -> T:
    gc.disable()  # replays make no cycles, and looking for them is a third of the time
    try:
        return job()
    finally:
        deals.forget_replays()  # no other page needs them
        gc.enable()


def _write_page(
    write: Write, page: list[Staked], player_id: str, now_ms: int, with_records: bool
) -> bytes:
    def exported(stored: Staked) -> Exported:
        past = history.past_game(stored, player_id, now_ms)
        is_recorded = with_records and past.game.outcome
        return Exported(past, str(history.record_of(stored.game)) if is_recorded else None)

    return write(map(exported, page))


def _write_records(page: list[Game]) -> list[str]:
    return [str(history.record_of(game)) for game in page]
