"""A game's socket: the game on connecting and at each change, and actions the other way."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import aclosing, suppress
from typing import Literal

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic import ValidationError
from pydantic_core import from_json

from bura.cardroom import GameView, Refusal, StorageError, Transaction, play, retries
from bura.web.api.bodies import Move
from bura.web.api.wire import dumps, game_json
from bura.web.context import require_player, site_of
from bura.web.guard import MAX_MESSAGE_BYTES
from bura.web.rates import ACTIONS
from bura.web.refusals import explain

router = APIRouter()

_POLICY_VIOLATION = 1008
_TRY_AGAIN_LATER = 1013


class LiveMove(Move):
    type: Literal["action"] = "action"
    key: str | None = None


@router.websocket("/games/{id}/live")
async def live(socket: WebSocket, id: str) -> None:
    await socket.accept()
    with suppress(WebSocketDisconnect):
        try:
            player_id = await require_player(socket)
            async with aclosing(site_of(socket).room.watch(player_id, id)) as versions:
                await _send_game(socket, await anext(versions))
                await _Line(socket, player_id, id).serve(versions)
        except (Refusal, StorageError) as error:
            await _send_refusal(socket, error, None)
            await socket.close(
                _POLICY_VIOLATION if isinstance(error, Refusal) else _TRY_AGAIN_LATER
            )


class _Line:
    def __init__(self, socket: WebSocket, player_id: str, game_id: str) -> None:
        self._socket = socket
        self._player_id = player_id
        self._game_id = game_id
        self._site = site_of(socket)

    async def serve(self, versions: AsyncIterator[GameView]) -> None:
        sending = asyncio.create_task(self._send_each(versions))
        try:
            while (message := await self._socket.receive())["type"] == "websocket.receive":
                await self._answer(message.get("bytes") or (message.get("text") or "").encode())
        finally:
            sending.cancel()
            await asyncio.gather(sending, return_exceptions=True)

    async def _send_each(self, versions: AsyncIterator[GameView]) -> None:
        async for game in versions:
            await _send_game(self._socket, game)

    async def _answer(self, data: bytes) -> None:
        key = None
        try:
            await self._site.rates.spend(ACTIONS, self._player_id)
            message = _parse(data)
            key = message.get("key")
            if message.get("type") == "ping":
                await self._socket.send_text('{"type":"pong"}')
            else:
                await self._socket.send_text(await self._act(LiveMove.model_validate(message)))
        except (Refusal, StorageError, ValidationError) as error:
            await _send_refusal(self._socket, error, key if isinstance(key, str) else None)

    async def _act(self, move: LiveMove) -> str:
        player_id, game_id, action = self._player_id, self._game_id, move.read_action()

        def command(tx: Transaction) -> str:
            def acknowledge() -> str:
                game = play.act(tx, player_id, game_id, action, move.version)
                return dumps({"type": "ack", "key": move.key, "version": game.version})

            asked = f"{move.version} {action}"
            return retries.once(tx, player_id, f"live {game_id}", move.key, asked, acknowledge)

        return await self._site.room.write(command)


def _parse(data: bytes) -> dict[str, object]:
    if len(data) > MAX_MESSAGE_BYTES:
        raise Refusal("too_large")
    try:
        message = from_json(data)
    except ValueError:
        raise Refusal("bad_json") from None
    if not isinstance(message, dict):
        raise Refusal("bad_json")
    return message


async def _send_game(socket: WebSocket, game: GameView) -> None:
    await socket.send_text(dumps({"type": "game", **game_json(game)}))


async def _send_refusal(socket: WebSocket, error: Exception, key: str | None) -> None:
    await socket.send_text(dumps({"type": "error", "key": key, **explain(socket, error)[1]}))
