"""Sockets: a game at each change, with actions the other way; the lobby; and a player's inbox."""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import aclosing, suppress
from functools import partial
from typing import Any, Literal, TypeVar

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from msgspec import DecodeError, json
from pydantic import ValidationError

from bura.cardroom import GameView, Refusal, StorageError, Transaction
from bura.cardroom.games import play
from bura.cardroom.games.move_keys import MoveKey, Path
from bura.cardroom.live.inbox import Call, Inbox, Item, Rival, RollCall
from bura.cardroom.live.watch import MoreTime, Passing, Phrase, Present, Rematch
from bura.web.api.bodies import Body, Move
from bura.web.api.lobby import lobby_message
from bura.web.api.wire import dumps, game_json, person_json, profile_json
from bura.web.api.wire_views import rules_json
from bura.web.context import require_player, site_of, token_of
from bura.web.guard import MAX_MESSAGE_BYTES
from bura.web.rates import ACTIONS, PHRASES, PINGS
from bura.web.refusals import explain

T = TypeVar("T")
Message = dict[str, Any]

router = APIRouter()

_POLICY_VIOLATION = 1008
_TRY_AGAIN_LATER = 1013
_PASSING_TYPES = {Present: "presence", Phrase: "phrase", Rematch: "rematch"}
_CALL_TYPES = {RollCall: "roll_call", Rival: "rival"}


class LiveMove(Move):
    type: Literal["action"] = "action"
    key: str | None = None


class Saying(Body):
    type: Literal["phrase"]
    phrase: str


@router.websocket("/games/{id}/live")
async def live_game(socket: WebSocket, id: str) -> None:
    site = site_of(socket)

    async def obey(player_id: str, message: Message) -> None:
        if message.get("type") == "phrase":
            await site.rates.spend(PHRASES, player_id)
            await site.room.feeds.say(player_id, id, Saying.model_validate(message).phrase)
        else:
            command = _move(player_id, id, LiveMove.model_validate(message))
            await socket.send_text(await site.room.write(command))

    token, write = token_of(socket) or "", partial(_game_text, now_ms=site.room.runtime.now_ms)
    await _serve(socket, lambda player_id: site.room.feeds.watch(player_id, token, id), write, obey)


@router.websocket("/lobby/live")
async def live_lobby(socket: WebSocket) -> None:
    await _serve(socket, site_of(socket).room.feeds.watch_lobby, lobby_message, _obey_nothing)


@router.websocket("/me/live")
async def live_inbox(socket: WebSocket) -> None:
    room, token = site_of(socket).room, token_of(socket) or ""
    write = partial(_inbox_text, now_ms=room.runtime.now_ms)
    await _serve(
        socket, lambda player_id: room.feeds.watch_inbox(player_id, token), write, _obey_nothing
    )


async def _obey_nothing(player_id: str, message: Message) -> None:
    raise Refusal("bad_field", field="type")


def _move(player_id: str, game_id: str, move: LiveMove) -> Callable[[Transaction], str]:
    action = move.read_action()

    filed_as = f"live {game_id}", f"{move.version} {action}"
    key = None if move.key is None else MoveKey(move.key, Path.SOCKET, *filed_as)

    def command(tx: Transaction) -> str:
        moved = play.move(tx, player_id, game_id, action, move.version, key)
        if isinstance(moved, str):
            return moved
        return dumps({"type": "ack", "key": move.key, "version": moved.version})

    return command


def _game_text(news: GameView | Passing, now_ms: Callable[[], int]) -> str:
    if isinstance(news, MoreTime):
        return dumps({"type": "clock", "version": news.version, "left_ms": news.due_ms - now_ms()})
    if isinstance(news, GameView):
        return dumps({"type": "game", **game_json(news)})
    return dumps({"type": _PASSING_TYPES[type(news)], **news._asdict()})


def _inbox_text(news: Inbox | Call, now_ms: Callable[[], int]) -> str:
    if isinstance(news, Inbox):
        games = [_item_json(item, now_ms()) for item in news.items]
        return dumps({"type": "me", **profile_json(news.profile), "games": games})
    return dumps({"type": _CALL_TYPES[type(news)], **news._asdict()})


def _item_json(item: Item, now_ms: int) -> Message:
    fields = item._asdict()
    due_ms = fields.pop("due_ms") or 0
    return fields | {
        "stake": str(item.stake),
        "rules": rules_json(item.rules),
        "opponent": item.opponent and person_json(item.opponent),
        "left_ms": max(0, due_ms - now_ms),
    }


async def _serve(
    socket: WebSocket,
    follow: Callable[[str], AsyncGenerator[T, None]],
    write: Callable[[T], str],
    obey: Callable[[str, Message], Awaitable[None]],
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


async def _until_one_ends(*works: Awaitable[None]) -> None:
    tasks = [asyncio.ensure_future(work) for work in works]
    try:
        ended, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        ended.pop().result()
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


async def _answer_each(
    socket: WebSocket, player_id: str, obey: Callable[[str, Message], Awaitable[None]]
) -> None:
    site = site_of(socket)
    while (received := await socket.receive())["type"] == "websocket.receive":
        key, is_ping = None, False
        try:
            try:
                message = _parse(received.get("bytes") or (received.get("text") or "").encode())
                key, is_ping = message.get("key"), message.get("type") == "ping"
            finally:  # junk counts too, and a refusal for the rate still names its move
                await site.rates.spend(PINGS if is_ping else ACTIONS, player_id)
            if is_ping:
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
