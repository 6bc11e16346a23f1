"""Routes that replay a finished game, or a record from elsewhere."""

from itertools import groupby
from typing import NotRequired

from fastapi import APIRouter, Request, Response
from typing_extensions import TypedDict

from bura.cardroom.study.replays import Seating, finished_game, seating_of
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
    winner: int | None  # a side, and None if sides share the win
    winners: tuple[int, ...]  # seats


class ReplayJson(ReplayedDealJson):
    """In a match, `ended` and the winners are the game's, and the rest is its first deal's."""

    players: list[str | None]  # None for a guest, and for the computer
    bot: str | None
    computers: tuple[int, ...]  # the seats that `bot` played
    seat: int | None  # the caller's own
    forfeited_by: int | None  # the seat that resigned or ran out of time, if that is known
    deals: NotRequired[list[ReplayedDealJson]]  # for any game but a single deal of `standard`


class PastedReplayJson(ReplayJson):
    record: str  # what was understood, short enough for a link


@router.get("/games/{id}/replay")
async def get_replay(request: Request, id: str) -> ReplayJson:
    """A finished game, for anyone who has its link."""
    await spend(request, REPLAYS)
    player_id, room = await find_player(request), site_of(request).room
    record, seating = await room.read(lambda tx: finished_game(tx, player_id, id))
    return await room.queues.short.run(_replay_json, record, seating)


@router.post("/replays", openapi_extra=_A_RECORD, response_model=PastedReplayJson)
async def replay_record(request: Request) -> PastedReplayJson | Response:
    """The body is a record's file, in any encoding. One that is cut short is `unfinished`.

    With a refusal, the header `Record-Line` gives the line at fault, if there is one, and
    `Record-Encoding` says how the bytes were read.
    """
    await spend(request, UPLOADS)
    data, queues = await request.body(), site_of(request).room.queues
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
    return await queues.short.run(_pasted_json, record)


async def read_record(request: Request, data: bytes) -> Record:
    try:
        return await site_of(request).room.queues.long.run(read_pasted, data)
    except RecordError as error:
        raise refusal_of(error, language_of(request)) from None


def _pasted_json(record: Record) -> PastedReplayJson:
    return {**_replay_json(record, seating_of(record)), "record": str(record)}


def _replay_json(record: Record, seating: Seating) -> ReplayJson:
    positions = [position.match for position in record.positions()]
    last = positions[-1]
    ended, winners = ending_of(record, last)
    deals = [
        _deal_json(list(stops), ended, winners)
        for _, stops in groupby(positions, lambda match: match.present.opening.number)
    ]
    names = [record.fields.get(f"Player-{each}") for each in range(record.rules.seats)]
    replay: ReplayJson = {
        "actions": deals[0]["actions"],
        "stops": deals[0]["stops"],
        "views": deals[0]["views"],
        "ended": ended,
        "winner": record.rules.sole_side(winners),
        "winners": winners,
        "players": [None if name in ("", "Guest", "Computer") else name for name in names],
        "bot": record.fields.get("Bot") or None,
        "computers": seating.computers,
        "seat": seating.reader,
        "forfeited_by": seating.forfeited_by,
    }
    if record.format != 1:
        replay["deals"] = deals
    return replay


def _deal_json(
    stops: list[Match], game_ended: str, game_winners: tuple[int, ...]
) -> ReplayedDealJson:
    last, result, rules = stops[-1], stops[-1].present.result, stops[-1].rules
    winners = game_winners
    if result:
        winners = () if result.winner is None else rules.seats_of(result.winner)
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
        "views": [view_json(last.abandoned_view(each)) for each in range(rules.seats)],
        "ended": result.reason if result else game_ended,
        "winner": rules.sole_side(winners),
        "winners": winners,
    }
