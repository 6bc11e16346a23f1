"""Reviews. Each is made once, in the queue, and then kept."""

import asyncio
import hashlib
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import NamedTuple

from msgspec import json

from bura import coach
from bura.cardroom.games import history
from bura.cardroom.runner import Runner
from bura.cardroom.study.queues import Queues
from bura.cardroom.transaction import Transaction
from bura.coach.reviews import with_forfeits
from bura.records import Record
from bura.store import coaching
from bura.store.coaching import StoredReview

# Earlier releases kept their reviews of matches under the first of these too.
DEAL_JUDGE = f"{coach.JUDGE} format {coach.REVIEW_FORMAT}"
MATCH_JUDGE = f"{coach.MATCH_JUDGE} format {coach.MATCH_REVIEW_FORMAT}"
PASTED_REVIEW_LIFE_MS = 30 * 24 * 60 * 60 * 1000

# Called before a review is made, and not for one that is kept. It may refuse.
Admit = Callable[[], Awaitable[None]]


class _Wanted(NamedTuple):
    subject: str
    afresh: bool
    life_ms: int | None


class Reviews:
    """They are given as JSON, and stored as the same text, compressed.

    An earlier judge's review stands until somebody asks `afresh`. Today's is then kept beside it.
    """

    def __init__(self, runner: Runner, queues: Queues) -> None:
        self._runner = runner
        self._queues = queues
        self._making: dict[_Wanted, asyncio.Task[str]] = {}

    async def of_game(self, game_id: str, admit: Admit, *, afresh: bool = False) -> str:
        record = await self._runner.read(lambda tx: history.finished_record(tx, game_id))
        return await self._shared(_Wanted(game_id, afresh, None), record, admit)

    async def of_pasted(self, record: Record, admit: Admit, *, afresh: bool = False) -> str:
        """Anyone may paste any number of records, so their reviews are kept only for a time."""
        ending = {key: text for key, text in record.fields.items() if key in ("Ended", "Result")}
        nameless = replace(record, fields=ending)
        digest = hashlib.sha256(str(nameless).encode()).hexdigest()
        return await self._shared(_Wanted(digest, afresh, PASTED_REVIEW_LIFE_MS), nameless, admit)

    async def close(self) -> None:
        for task in self._making.values():
            task.cancel()
        await asyncio.gather(*self._making.values(), return_exceptions=True)

    async def _shared(self, wanted: _Wanted, record: Record, admit: Admit) -> str:
        # Both players of a game tend to ask at once.
        if wanted not in self._making:
            task = asyncio.create_task(self._find_or_make(wanted, record, admit))
            task.add_done_callback(lambda _: self._making.pop(wanted))
            self._making[wanted] = task
        return await asyncio.shield(self._making[wanted])

    async def _find_or_make(self, wanted: _Wanted, record: Record, admit: Admit) -> str:
        judge = DEAL_JUDGE if record.rules.is_classic else MATCH_JUDGE
        kept = await self._runner.read(lambda tx: _find(tx, wanted, judge))
        if kept:
            return kept
        await admit()
        review, stored = await self._queues.long.run(_make, wanted.subject, judge, record)
        await self._runner.write(lambda tx: _keep(tx, stored, wanted.life_ms))
        return review


def forget_expired(tx: Transaction) -> bool:
    """Drop some reviews of pasted records. Returns whether more may remain."""
    return coaching.remove_expired_reviews(tx.connection, tx.now_ms)


def _find(tx: Transaction, wanted: _Wanted, judge: str) -> str | None:
    if judge == MATCH_JUDGE:
        kept = coaching.get_review(tx.connection, wanted.subject, judge)
        if kept or wanted.afresh:
            return kept
    kept = coaching.get_review(tx.connection, wanted.subject, DEAL_JUDGE)
    return kept and with_forfeits(kept)


def _make(subject: str, judge: str, record: Record) -> tuple[str, StoredReview]:
    """In the worker. Even writing a long match's review out would hold up the tables."""
    made = coach.review(record).to_json()
    review = _text(made)
    return review, StoredReview.from_json(subject, judge, review, _text(made["seats"]))


def _keep(tx: Transaction, review: StoredReview, life_ms: int | None) -> None:
    forget_expired(tx)
    coaching.add_review(tx.connection, review, life_ms and tx.now_ms + life_ms)


def _text(value: object) -> str:
    return json.encode(value).decode()
