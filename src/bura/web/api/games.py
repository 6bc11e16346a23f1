"""Routes for playing a game and looking at it."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import PlainTextResponse
from typing_extensions import TypedDict

from bura.cardroom.games import history, play
from bura.cardroom.games.move_keys import MoveKey, Path
from bura.cardroom.games.play import MoveRequest
from bura.web.api.bodies import Move
from bura.web.api.commands import perform_on_game
from bura.web.api.wire import GameJson, dumps, game_json
from bura.web.context import PlayerId, site_of
from bura.web.rates import ACTIONS

router = APIRouter(prefix="/games", tags=["games"])


class BalanceJson(TypedDict):
    balance: str


@router.post("/{id}/actions", response_model=GameJson)
async def act(request: Request, player_id: PlayerId, id: str, body: Move) -> Response:
    """Play one action. The computer's reply follows as a version of its own."""
    action, site, key = body.read_action(), site_of(request), request.headers.get("idempotency-key")
    await site.rates.spend(ACTIONS, player_id)
    filed_as = request.scope["path"], body.model_dump_json()
    keyed = None if key is None else MoveKey(key, Path.POST, *filed_as)
    moved = await site.room.moves.play(MoveRequest(player_id, id, action, body.version, keyed))
    game = play.answer(moved, player_id)
    answer = game if isinstance(game, str) else dumps(game_json(game))
    return Response(answer, media_type="application/json")


@router.get("/{id}")
async def get_game(request: Request, player_id: PlayerId, id: str) -> GameJson:
    return game_json(await site_of(request).room.read(lambda tx: history.look(tx, player_id, id)))


@router.post("/{id}/resign", response_model=GameJson)
async def resign(request: Request, player_id: PlayerId, id: str) -> Response:
    """Give up the game, and with it the stake."""
    return await perform_on_game(
        request, player_id, None, lambda tx: play.resign(tx, player_id, id)
    )


@router.get("/{id}/balance")
async def get_balance(request: Request, player_id: PlayerId, id: str) -> BalanceJson:
    """All that you had, free and held together, once this game was settled."""
    room = site_of(request).room
    return {"balance": str(await room.read(lambda tx: history.balance_after(tx, player_id, id)))}


@router.get("/{id}/record", response_class=PlainTextResponse)
async def get_record(request: Request, player_id: PlayerId, id: str) -> Response:
    """The finished game as text, for `bura replay` and `bura verify`."""
    record = await site_of(request).room.read(lambda tx: history.record(tx, player_id, id))
    saved_as = f'attachment; filename="bura-{record.fields["Game"]}.txt"'
    return PlainTextResponse(str(record), headers={"Content-Disposition": saved_as})
