"""Routes for reviews."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import Field

from bura.web.api.bodies import Body
from bura.web.api.replays import read_record
from bura.web.context import site_of
from bura.web.rendering import compressed
from bura.web.study_rates import REPLAYS, REVIEWS, UPLOADS, spend

router = APIRouter()

Afresh = Annotated[
    bool, Query(description="Judge it again, if the stored review is an earlier judge's.")
]


class Pasted(Body):
    record: str = Field(description="A record's text, such as the one that `POST /replays` gives.")


@router.get("/games/{id}/review")
async def get_review(request: Request, id: str, afresh: Afresh = False) -> Response:
    """The coach's judgement of a finished game, as `bura review --json` gives it."""
    await spend(request, REPLAYS)
    reviews = site_of(request).room.reviews
    review = await reviews.of_game(id, lambda: spend(request, REVIEWS), afresh=afresh)
    return await _answer(request, review)


@router.post("/reviews")
async def review_record(request: Request, body: Pasted, afresh: Afresh = False) -> Response:
    """The same for a record from elsewhere, of any game of the family."""
    await spend(request, UPLOADS)
    record = await read_record(request, body.record.encode(errors="replace"))
    reviews = site_of(request).room.reviews
    review = await reviews.of_pasted(record, lambda: spend(request, REVIEWS), afresh=afresh)
    return await _answer(request, review)


async def _answer(request: Request, review: str) -> Response:
    # A long match's review is hundreds of kilobytes, and packs to about a tenth of that.
    return await asyncio.to_thread(compressed, request, review, "application/json")
