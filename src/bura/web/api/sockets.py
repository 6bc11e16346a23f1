"""What every socket does: send a feed, answer pings and messages, and say why it closes."""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import aclosing, suppress
from typing import Any, TypeVar

from fastapi import WebSocket, WebSocketDisconnect
from msgspec import DecodeError, json
from pydantic import ValidationError

from bura.cardroom import Refusal, StorageError
from bura.web.api.wire import dumps
from bura.web.context import require_player, site_of
from bura.web.guard import MAX_MESSAGE_BYTES
from bura.web.rates import ACTIONS, PINGS
from bura.web.refusals import explain

T = TypeVar("T")
Message = dict[str, Any]

_SENT_BY_PAGES = ("ping", "at")  # not by their players, whose moves they must not use up
_POLICY_VIOLATION = 1008
_TRY_AGAIN_LATER = 1013


async def _obey_nothing(player_id: str, message: Message) -> None:
    raise Refusal("bad_field", field="type")


async def serve(
    socket: WebSocket,
    follow: Callable[[str], AsyncGenerator[T, None]],
    write: Callable[[T], str],
    obey: Callable[[str, Message], Awaitable[None]] = _obey_nothing,
) -> None:
    """Send the news and answer messages, until either side ends it."""

    async def send_each(feed: AsyncGenerator[T, None]) -> None:
        async for news in feed:
            await socket.send_text(write(news))

    await socket.accept()
    # Starlette raises RuntimeError for a send that comes after the socket has closed.
    with suppress(WebSocketDisconnect, RuntimeError):
        try:
            player_id = await require_player(socket)
            async with aclosing(follow(player_id)) as feed:
                await socket.send_text(write(await anext(feed)))
                await _until_one_ends(send_each(feed), _answer_each(socket, player_id, obey))
        except (Refusal, StorageError) as error:
            await _send_refusal(socket, error, None)
            await socket.close(
                _POLICY_VIOLATION if isinstance(error, Refusal) else _TRY_AGAIN_LATER
            )


def wants_changes(socket: WebSocket) -> bool:
    """Whole messages are the default, for programs that know no others."""
    asked = socket.query_params.get("changes", "false").lower()
    if asked not in ("true", "1", "false", "0"):
        raise Refusal("bad_field", field="changes")
    return asked in ("true", "1")


async def _until_one_ends(*works: Awaitable[None]) -> None:
    tasks = [asyncio.ensure_future(work) for work in works]
    try:
        ended, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        ended.pop().result()
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        tasks.clear()  # an error's traceback holds this frame, so the socket would be in a cycle


async def _answer_each(
    socket: WebSocket, player_id: str, obey: Callable[[str, Message], Awaitable[None]]
) -> None:
    site = site_of(socket)
    while (received := await socket.receive())["type"] == "websocket.receive":
        key, kind = None, None
        try:
            try:
                message = _parse(received.get("bytes") or (received.get("text") or "").encode())
                key, kind = message.get("key"), message.get("type")
            finally:  # junk counts too, and a refusal for the rate still names its move
                await site.rates.spend(PINGS if kind in _SENT_BY_PAGES else ACTIONS, player_id)
            if kind == "ping":
                site.room.feeds.note_heard(player_id)
                await socket.send_text('{"type":"pong"}')
            else:
                await obey(player_id, message)
        except (Refusal, StorageError, ValidationError) as error:
            await _send_refusal(socket, error, key if isinstance(key, str) else None)


def _parse(data: bytes) -> Message:
    if len(data) > MAX_MESSAGE_BYTES:
        raise Refusal("too_large")
    try:
        message = json.decode(data)
    except (DecodeError, UnicodeError, RecursionError):
        raise Refusal("bad_json") from None
    if not isinstance(message, dict):
        raise Refusal("bad_json")
    return message


async def _send_refusal(socket: WebSocket, error: Exception, key: str | None) -> None:
    await socket.send_text(dumps({"type": "error", "key": key, **explain(socket, error)[1]}))
