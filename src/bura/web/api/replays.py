"""Routes that replay a finished game, or a record from elsewhere."""

from itertools import groupby
from typing import NotRequired

from fastapi import APIRouter, Request, Response
from typing_extensions import TypedDict

from bura.cardroom import Refusal
from bura.cardroom.games import history
from bura.records import Record
from bura.records.encoding import encoding_of
from bura.records.pasted import ending_of, read_pasted
from bura.rules import Match, RecordError
from bura.web import refusals
from bura.web.api.wire_views import RaiseJson, ViewJson, raise_json, view_json
from bura.web.context import find_player, site_of
from bura.web.languages import language_of
from bura.web.record_faults import refusal_of
from bura.web.study_rates import REPLAYS, UPLOADS, spend

router = APIRouter()

_A_RECORD = {"requestBody": {"required": True, "content": {"text/plain": {"schema": {}}}}}


class StopJson(TypedDict):
    """The deal between two actions."""

    events: int  # how much of the history has happened
    stock: int
    turn: int | None
    score: tuple[int, ...]
    value: int
    offer: RaiseJson | None


class ReplayedDealJson(TypedDict):
    actions: list[str]
    stops: list[StopJson]  # before each action, and after the last
    views: list[ViewJson]  # each seat's, at the last stop, with hands and piles
    ended: str
    winner: int | None


class ReplayJson(ReplayedDealJson):
    """In a match, `ended` and `winner` are the whole game's, and the rest is its first deal's."""

    players: list[str | None]  # None for a guest, and for the computer
    bot: str | None
    seat: int | None  # the caller's own
    deals: NotRequired[list[ReplayedDealJson]]  # for a match


class PastedReplayJson(ReplayJson):
    record: str  # what was understood, short enough for a link


@router.get("/games/{id}/replay")
async def get_replay(request: Request, id: str) -> ReplayJson:
    """A finished game, for anyone who has its link."""
    await spend(request, REPLAYS)
    player_id, room = await find_player(request), site_of(request).room
    record, seat = await room.read(
        lambda tx: (history.finished_record(tx, id), history.seat_at(tx, player_id, id))
    )
    return await room.queues.short.run(_replay_json, record, seat)


@router.post("/replays", openapi_extra=_A_RECORD, response_model=PastedReplayJson)
async def replay_record(request: Request) -> PastedReplayJson | Response:
    """The body is a record's file, in any encoding. One that is cut short is `unfinished`.

    With a refusal, the header `Record-Line` gives the line at fault, if there is one, and
    `Record-Encoding` says how the bytes were read.
    """
    await spend(request, UPLOADS)
    data, queues = await request.body(), site_of(request).room.queues
    try:
        record = _if_drawable(await queues.long.run(read_pasted, data))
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
        return await site_of(request).room.queues.long.run(read_pasted, data)
    except RecordError as error:
        raise refusal_of(error, language_of(request)) from None


def _if_drawable(record: Record) -> Record:
    if not record.rules.has_standard_deals:
        raise Refusal("unsupported_rules", because="cannot_draw", rules=record.rules)
    return record


def _replay_json(record: Record, seat: int | None) -> ReplayJson:
    positions = [position.match for position in record.positions()]
    last = positions[-1]
    ended, winners = ending_of(record, last)
    winner = record.rules.sole_side(winners)
    deals = [
        _deal_json(list(stops), ended, winner)
        for _, stops in groupby(positions, lambda match: match.present.opening.number)
    ]
    names = [record.fields.get(f"Player-{each}") for each in range(record.rules.seats)]
    replay: ReplayJson = {
        "actions": deals[0]["actions"],
        "stops": deals[0]["stops"],
        "views": deals[0]["views"],
        "ended": ended,
        "winner": winner,
        "players": [None if name in ("", "Guest", "Computer") else name for name in names],
        "bot": record.fields.get("Bot") or None,
        "seat": seat,
    }
    if record.format != 1:
        replay["deals"] = deals
    return replay


def _deal_json(stops: list[Match], game_ended: str, game_winner: int | None) -> ReplayedDealJson:
    last, result = stops[-1], stops[-1].present.result
    return {
        "actions": [str(action) for action in last.present.actions],
        "stops": [
            {
                "events": len(view.history),
                "stock": view.stock,
                "turn": view.turn,
                "score": view.score,
                "value": view.value,
                "offer": raise_json(view),
            }
            for view in (match.view(0) for match in stops)
        ],
        "views": [view_json(last.abandoned_view(each)) for each in range(last.rules.seats)],
        "ended": result.reason if result else game_ended,
        "winner": result.winner if result else game_winner,
    }
