"""Sockets: a game at each change, with actions the other way, and a player's inbox."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from fastapi import APIRouter, WebSocket

from bura.cardroom import GameView, Transaction
from bura.cardroom.games import play
from bura.cardroom.games.move_keys import MoveKey, Path
from bura.cardroom.live.inbox import Call, Inbox, Item, Rival, RollCall
from bura.cardroom.live.watch import MoreTime, Passing, Phrase, Present, Rematch
from bura.web.api.bodies import Body, Move
from bura.web.api.sockets import Message, serve
from bura.web.api.wire import dumps, game_json, person_json, profile_json
from bura.web.api.wire_views import rules_json
from bura.web.context import site_of, token_of
from bura.web.rates import PHRASES

router = APIRouter()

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
    await serve(socket, lambda player_id: site.room.feeds.watch(player_id, token, id), write, obey)


@router.websocket("/me/live")
async def live_inbox(socket: WebSocket) -> None:
    room, token = site_of(socket).room, token_of(socket) or ""
    write = partial(_inbox_text, now_ms=room.runtime.now_ms)
    await serve(socket, lambda player_id: room.feeds.watch_inbox(player_id, token), write)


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
        notice = news.notice and news.notice._asdict()
        return dumps({"type": "me", **profile_json(news.profile), "games": games, "notice": notice})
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
