"""Routes for reviews. Each is made once, in the queue, and then kept."""

import asyncio
import hashlib
from dataclasses import replace

from fastapi import APIRouter, Request, Response
from pydantic import Field

from bura import coach
from bura.cardroom.games import history
from bura.cardroom.study import coaching
from bura.records import Record
from bura.web.api.bodies import Body
from bura.web.api.replays import read_record
from bura.web.api.wire import dumps
from bura.web.context import site_of
from bura.web.queues import REPLAYS, REVIEWS, UPLOADS, queues_of, spend

router = APIRouter()

JUDGE = f"{coach.JUDGE} format {coach.REVIEW_FORMAT}"


class Pasted(Body):
    record: str = Field(description="A record's text, such as the one that `POST /replays` gives.")


@router.get("/games/{id}/review")
async def get_review(request: Request, id: str) -> Response:
    """The coach's judgement of a finished game, as `bura review --json` gives it."""
    await spend(request, REPLAYS)
    record = await site_of(request).room.read(lambda tx: history.finished_record(tx, id))
    return await _review(request, id, record, is_pasted=False)


@router.post("/reviews")
async def review_record(request: Request, body: Pasted) -> Response:
    """The same for a record from elsewhere."""
    await spend(request, UPLOADS)
    record = await read_record(request, body.record.encode(errors="replace"))
    ending = {key: text for key, text in record.fields.items() if key in ("Ended", "Result")}
    nameless = replace(record, fields=ending)
    digest = hashlib.sha256(str(nameless).encode()).hexdigest()
    return await _review(request, digest, nameless, is_pasted=True)


async def _review(request: Request, subject: str, record: Record, *, is_pasted: bool) -> Response:
    room, queues = site_of(request).room, queues_of(request)

    async def find_or_make() -> str:
        if kept := await room.read(lambda tx: coaching.kept_review(tx, subject, JUDGE)):
            return kept
        await spend(request, REVIEWS)
        review = (await queues.long.run(coach.review, record)).to_json()
        text, summary = dumps(review), dumps(review["seats"])
        await room.write(
            lambda tx: coaching.keep_review(tx, subject, JUDGE, text, summary, is_pasted=is_pasted)
        )
        return text

    # Both players of a game tend to ask at once.
    if subject not in queues.reviewing:
        queues.reviewing[subject] = asyncio.create_task(find_or_make())
        queues.reviewing[subject].add_done_callback(lambda _: queues.reviewing.pop(subject))
    return Response(await asyncio.shield(queues.reviewing[subject]), media_type="application/json")
