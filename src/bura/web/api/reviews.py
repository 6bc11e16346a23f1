"""Routes for reviews."""

from fastapi import APIRouter, Request, Response
from pydantic import Field

from bura.web.api.bodies import Body
from bura.web.api.replays import read_record
from bura.web.context import site_of
from bura.web.study_rates import REPLAYS, REVIEWS, UPLOADS, spend

router = APIRouter()


class Pasted(Body):
    record: str = Field(description="A record's text, such as the one that `POST /replays` gives.")


@router.get("/games/{id}/review")
async def get_review(request: Request, id: str) -> Response:
    """The coach's judgement of a finished game, as `bura review --json` gives it."""
    await spend(request, REPLAYS)
    review = await site_of(request).room.reviews.of_game(id, lambda: spend(request, REVIEWS))
    return Response(review, media_type="application/json")


@router.post("/reviews")
async def review_record(request: Request, body: Pasted) -> Response:
    """The same for a record from elsewhere."""
    await spend(request, UPLOADS)
    record = await read_record(request, body.record.encode(errors="replace"))
    review = await site_of(request).room.reviews.of_pasted(record, lambda: spend(request, REVIEWS))
    return Response(review, media_type="application/json")
