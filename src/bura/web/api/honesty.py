"""The route that plays the computer's moves again, each from its own view and seed."""

from itertools import pairwise

from fastapi import APIRouter, Request
from typing_extensions import TypedDict

from bura import coach
from bura.cardroom.games import history
from bura.records import Record
from bura.web.context import site_of
from bura.web.study_rates import REPLAYS, spend

router = APIRouter()


class MoveJson(TypedDict):
    deal: int  # counted from 1
    seat: int
    hand: list[str]
    played: str
    recomputed: str


class HonestyJson(TypedDict):
    moves: list[MoveJson]  # none if people had every seat


@router.get("/games/{id}/honesty")
async def get_honesty(request: Request, id: str) -> HonestyJson:
    """This trusts the site. `bura verify` does the same on your computer."""
    await spend(request, REPLAYS)
    record = await site_of(request).room.read(lambda tx: history.finished_record(tx, id))
    return await site_of(request).room.queues.short.run(_honesty_json, record)


def _honesty_json(record: Record) -> HonestyJson:
    views = [
        before.view(before.turn or 0)
        for (before, _), (_, index) in pairwise(record.positions())
        if index is not None
    ]
    return {
        "moves": [
            {
                "deal": views[index].deal_number,
                "seat": views[index].seat,
                "hand": [*map(str, views[index].hand)],
                "played": str(played),
                "recomputed": str(recomputed),
            }
            for index, played, recomputed in coach.computer_moves(record)
        ]
    }
