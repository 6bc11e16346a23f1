"""The route that plays the computer's moves again, each from its own view and seed."""

from fastapi import APIRouter, Request
from typing_extensions import TypedDict

from bura import coach
from bura.cardroom.games import history
from bura.records import Record
from bura.rules import Deal
from bura.web.context import site_of
from bura.web.queues import REPLAYS, queues_of, spend

router = APIRouter()


class MoveJson(TypedDict):
    hand: list[str]
    played: str
    recomputed: str


class HonestyJson(TypedDict):
    moves: list[MoveJson]  # none between people


@router.get("/games/{id}/honesty")
async def get_honesty(request: Request, id: str) -> HonestyJson:
    """This is the site's own word. `bura verify` does the same on your computer."""
    await spend(request, REPLAYS)
    record = await site_of(request).room.read(lambda tx: history.finished_record(tx, id))
    return await queues_of(request).short.run(_honesty_json, record)


def _honesty_json(record: Record) -> HonestyJson:
    deal, hands = Deal.from_deck(record.deck, record.rules), []
    for action in record.actions:
        hands.append([str(card) for card in deal.view(deal.turn or 0).hand])
        deal = deal.play(action)
    return {
        "moves": [
            {"hand": hands[index], "played": str(played), "recomputed": str(recomputed)}
            for index, played, recomputed in coach.computer_moves(record)
        ]
    }
