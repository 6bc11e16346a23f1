"""The socket that every page follows: the player's money, offers and games."""

from collections.abc import AsyncGenerator, Callable
from functools import partial
from typing import Literal

from fastapi import APIRouter, WebSocket

from bura.cardroom import Refusal
from bura.cardroom.live.inbox import Call, Inbox, InboxWatch, Item, Rival, RollCall
from bura.cardroom.people import tokens
from bura.web.api.bodies import Body
from bura.web.api.sockets import Message, serve
from bura.web.api.wire import dumps, person_json, profile_json
from bura.web.api.wire_views import rules_json
from bura.web.context import site_of, token_of

router = APIRouter()

_CALL_TYPES = {RollCall: "roll_call", Rival: "rival"}


class Whereabouts(Body):
    type: Literal["at"]
    game: str | None


@router.websocket("/me/live")
async def live_inbox(socket: WebSocket) -> None:
    room, watch = site_of(socket).room, None

    def follow(player_id: str) -> AsyncGenerator[Inbox | Call, None]:
        nonlocal watch
        watch = InboxWatch(player_id, tokens.digest_of(token_of(socket) or ""))
        return room.feeds.watch_inbox(watch)

    async def obey(player_id: str, message: Message) -> None:
        if watch is None or message.get("type") != "at":
            raise Refusal("bad_field", field="type")
        watch.sit_at(Whereabouts.model_validate(message).game)

    await serve(socket, follow, partial(_inbox_text, now_ms=room.runtime.now_ms), obey)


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
