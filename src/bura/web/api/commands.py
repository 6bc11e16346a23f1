"""How any POST but a move reaches the cardroom: within its rate, and only once for its key."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from fastapi import Request, Response

from bura.cardroom import GameView, Transaction, retries
from bura.cardroom.games.clocks import PAGE_TURN_MS
from bura.cardroom.refusal import NotYet
from bura.web.api.bodies import Body
from bura.web.api.wire import dumps, game_json
from bura.web.context import site_of
from bura.web.rates import ACTIONS

_PAUSE_MS = 200


async def perform(
    request: Request, player_id: str, body: Body | None, command: Callable[[Transaction], object]
) -> Response:
    site = site_of(request)
    await site.rates.spend(ACTIONS, player_id)
    route, key = request.scope["path"], request.headers.get("idempotency-key")
    asked = body.model_dump_json(exclude_none=True) if body and key else ""

    async def write() -> Response:
        answer = await site.room.write(
            lambda tx: retries.once(tx, player_id, route, key, asked, lambda: dumps(command(tx)))
        )
        return Response(answer, media_type="application/json")

    for _ in range(PAGE_TURN_MS // _PAUSE_MS):
        with suppress(NotYet):
            return await write()
        await asyncio.sleep(_PAUSE_MS / 1000)
    return await write()


async def perform_on_game(
    request: Request, player_id: str, body: Body | None, command: Callable[[Transaction], GameView]
) -> Response:
    return await perform(request, player_id, body, lambda tx: game_json(command(tx)))
