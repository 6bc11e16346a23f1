"""Reviews. Each is made once, in the queue, and then kept."""

import asyncio
import hashlib
from collections.abc import Awaitable, Callable
from dataclasses import replace

from msgspec import json

from bura import coach
from bura.cardroom.games import history
from bura.cardroom.runner import Runner
from bura.cardroom.study.queues import Queues
from bura.cardroom.transaction import Transaction
from bura.coach.reviews import with_forfeits
from bura.records import Record
from bura.store import coaching
from bura.store.coaching import KeptReview

JUDGE = f"{coach.JUDGE} format {coach.REVIEW_FORMAT}"
PASTED_REVIEW_LIFE_MS = 30 * 24 * 60 * 60 * 1000

# Called before a review is made, and not for one that is kept. It may refuse.
Admit = Callable[[], Awaitable[None]]


class Reviews:
    """They are given as JSON, which is how they are kept."""

    def __init__(self, runner: Runner, queues: Queues) -> None:
        self._runner = runner
        self._queues = queues
        self._making: dict[str, asyncio.Task[str]] = {}  # by subject

    async def of_game(self, game_id: str, admit: Admit) -> str:
        record = await self._runner.read(lambda tx: history.finished_record(tx, game_id))
        return await self._shared(game_id, record, admit, life_ms=None)

    async def of_pasted(self, record: Record, admit: Admit) -> str:
        """Anyone may paste any number of records, so their reviews are kept only for a time."""
        ending = {key: text for key, text in record.fields.items() if key in ("Ended", "Result")}
        nameless = replace(record, fields=ending)
        digest = hashlib.sha256(str(nameless).encode()).hexdigest()
        return await self._shared(digest, nameless, admit, PASTED_REVIEW_LIFE_MS)

    async def close(self) -> None:
        for task in self._making.values():
            task.cancel()
        await asyncio.gather(*self._making.values(), return_exceptions=True)

    async def _shared(self, subject: str, record: Record, admit: Admit, life_ms: int | None) -> str:
        # Both players of a game tend to ask at once.
        if subject not in self._making:
            task = asyncio.create_task(self._find_or_make(subject, record, admit, life_ms))
            task.add_done_callback(lambda _: self._making.pop(subject))
            self._making[subject] = task
        return await asyncio.shield(self._making[subject])

    async def _find_or_make(
        self, subject: str, record: Record, admit: Admit, life_ms: int | None
    ) -> str:
        kept = await self._runner.read(
            lambda tx: coaching.get_review(tx.connection, subject, JUDGE)
        )
        if kept:
            return with_forfeits(kept)
        await admit()
        made = (await self._queues.long.run(coach.review, record)).to_json()
        review = KeptReview(subject, JUDGE, _text(made), _text(made["seats"]))
        await self._runner.write(lambda tx: _keep(tx, review, life_ms))
        return review.review


def _keep(tx: Transaction, review: KeptReview, life_ms: int | None) -> None:
    coaching.remove_expired_reviews(tx.connection, tx.now_ms)
    coaching.add_review(tx.connection, review, life_ms and tx.now_ms + life_ms)


def _text(value: object) -> str:
    return json.encode(value).decode()
