"""Routes that replay a finished game, or a record from elsewhere."""

from fastapi import APIRouter, Request, Response
from typing_extensions import TypedDict

from bura.cardroom.games import history
from bura.cardroom.study import coaching
from bura.records import Record
from bura.records.encoding import encoding_of
from bura.records.pasted import read_pasted, table_ending
from bura.rules import Deal, RecordError
from bura.web import refusals
from bura.web.api.wire import ViewJson, view_json
from bura.web.context import find_player, site_of
from bura.web.languages import language_of
from bura.web.queues import REPLAYS, UPLOADS, queues_of, spend
from bura.web.record_faults import refusal_of

router = APIRouter()

_A_RECORD = {"requestBody": {"required": True, "content": {"text/plain": {"schema": {}}}}}


class StopJson(TypedDict):
    """The deal between two actions."""

    events: int  # how much of the history has happened
    stock: int
    turn: int | None


class ReplayJson(TypedDict):
    players: list[str | None]  # None for a guest, and for the computer
    bot: str | None
    seat: int | None  # the caller's own
    actions: list[str]
    stops: list[StopJson]  # before each action, and after the last
    views: list[ViewJson]  # each seat's, at the last stop, with hands and piles
    ended: str
    winner: int | None


class PastedReplayJson(ReplayJson):
    record: str  # what was understood, short enough for a link


@router.get("/games/{id}/replay")
async def get_replay(request: Request, id: str) -> ReplayJson:
    """A finished game, for anyone who has its link."""
    await spend(request, REPLAYS)
    player_id = await find_player(request)
    record, seat = await site_of(request).room.read(
        lambda tx: (history.finished_record(tx, id), coaching.seat_at(tx, player_id, id))
    )
    return await queues_of(request).short.run(_replay_json, record, seat)


@router.post("/replays", openapi_extra=_A_RECORD, response_model=PastedReplayJson)
async def replay_record(request: Request) -> PastedReplayJson | Response:
    """The body is a record's file, in any encoding. One that is cut short is `unfinished`.

    With a refusal, the header `Record-Line` gives the line at fault, if there is one, and
    `Record-Encoding` says how the bytes were read.
    """
    await spend(request, UPLOADS)
    data, queues = await request.body(), queues_of(request)
    try:
        record = await queues.long.run(read_pasted, data)
    except RecordError as error:
        answer = refusals.as_json(request, refusal_of(error, language_of(request)))
        answer.headers["Record-Encoding"] = await queues.long.run(
            encoding_of, data, may_be_cut=True
        )
        if error.line:
            answer.headers["Record-Line"] = str(error.line)
        return answer
    replay = await queues.short.run(_replay_json, record, None)
    return {**replay, "record": str(record)}


async def read_record(request: Request, data: bytes) -> Record:
    try:
        return await queues_of(request).long.run(read_pasted, data)
    except RecordError as error:
        raise refusal_of(error, language_of(request)) from None


def _replay_json(record: Record, seat: int | None) -> ReplayJson:
    deals = [Deal.from_deck(record.deck, record.rules)]
    for action in record.actions:
        deals.append(deals[-1].play(action))
    last = deals[-1]
    stopped = table_ending(record, record.match())
    ended, winner = (stopped[0], stopped[1][0]) if stopped else ("unfinished", None)
    names = [record.fields.get(f"Player-{each}") for each in (0, 1)]
    return {
        "players": [None if name in ("", "Guest", "Computer") else name for name in names],
        "bot": record.fields.get("Bot") or None,
        "seat": seat,
        "actions": [str(action) for action in record.actions],
        "stops": [
            {"events": len(view.history), "stock": view.stock, "turn": view.turn}
            for view in (deal.view(0) for deal in deals)
        ],
        "views": [view_json(last.abandoned_view(each)) for each in (0, 1)],
        "ended": last.result.reason if last.result else ended,
        "winner": last.result.winner if last.result else winner,
    }
