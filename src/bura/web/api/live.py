"""A game's socket: each new version one way, and actions and phrases the other."""

import asyncio
from collections.abc import AsyncGenerator
from typing import Literal

from fastapi import APIRouter, WebSocket

from bura.cardroom import Refusal
from bura.cardroom.games.move_keys import MoveKey, Path
from bura.cardroom.games.play import MoveRequest
from bura.cardroom.live.watch import MoreTime, Passing, Phrase, Present, Rematch, Resumed, Watch
from bura.web.api.bodies import Body, Move
from bura.web.api.sockets import Message, serve, wants_changes
from bura.web.api.wire import dumps
from bura.web.api.wire_changes import Frame
from bura.web.context import site_of, token_of
from bura.web.direct_socket import direct_socket_of
from bura.web.rates import PHRASES

router = APIRouter()

_PASSING_TYPES = {Present: "presence", Phrase: "phrase", Rematch: "rematch"}
_MOST_DIGITS = 9


class LiveMove(Move):
    type: Literal["action"] = "action"
    key: str | None = None


class Saying(Body):
    type: Literal["phrase"]
    phrase: str


@router.websocket("/games/{id}/live")
async def live_game(socket: WebSocket, id: str) -> None:
    line = _GameLine(socket, id)
    await serve(socket, line.follow, str, line.obey)


class _GameLine:
    """News is sent the moment that it comes. Only a slow reader's waits for the socket's task."""

    def __init__(self, socket: WebSocket, game_id: str) -> None:
        self._socket = socket
        self._direct = direct_socket_of(socket)
        self._site = site_of(socket)
        self._game_id = game_id
        self._wants_changes = False
        self._watch: Watch[Frame]
        self._held: Frame | None = None  # what the next change is from
        self._backlog: asyncio.Future[None] | None = None  # pending while the task is idle
        # A move's acknowledgement goes with the version that it makes, which saves a message.
        self._is_holding_news = False
        self._unacknowledged: tuple[int, str | None] | None = None

    async def follow(self, player_id: str) -> AsyncGenerator[str, None]:
        self._wants_changes = wants_changes(self._socket)
        token, since = token_of(self._socket) or "", self._since()
        async with self._site.room.feeds.watching(
            player_id, token, self._game_id, Frame, self._send_news, since
        ) as self._watch:
            while True:
                while text := self._next_text():
                    yield text
                self._backlog = asyncio.get_running_loop().create_future()
                try:
                    await self._backlog
                finally:
                    self._backlog = None

    async def obey(self, player_id: str, message: Message) -> None:
        if message.get("type") == "phrase":
            await self._site.rates.spend(PHRASES, player_id)
            phrase = Saying.model_validate(message).phrase
            await self._site.room.feeds.say(player_id, self._game_id, phrase)
        else:
            await self._play(player_id, LiveMove.model_validate(message))

    async def _play(self, player_id: str, move: LiveMove) -> None:
        action, key = move.read_action(), None
        if move.key is not None:
            key = MoveKey(
                move.key, Path.SOCKET, f"live {self._game_id}", f"{move.version} {action}"
            )
        request = MoveRequest(player_id, self._game_id, action, move.version, key)
        self._is_holding_news = self._wants_changes and key is not None
        try:
            moved = await self._site.room.moves.play(request)
            if self._is_holding_news and not isinstance(moved, str):
                self._unacknowledged = moved.version, move.key
        finally:
            was_held, self._is_holding_news = self._is_holding_news, False
            self._send_news()
        is_acknowledged, self._unacknowledged = was_held and not self._unacknowledged, None
        if isinstance(moved, str):
            await self._socket.send_text(moved)
        elif not is_acknowledged:
            ack = {"type": "ack", "key": move.key, "version": moved.version}
            await self._socket.send_text(dumps(ack))

    def _send_news(self) -> None:
        if self._is_holding_news or not self._backlog or self._backlog.done():
            return
        try:
            while self._direct and self._direct.is_ready():
                if not (text := self._next_text()):
                    return
                self._direct.send_now(text)
        except Exception as error:  # it ends this socket, and must not reach the others' news
            self._backlog.set_exception(error)
        else:
            self._backlog.set_result(None)

    def _next_text(self) -> str | None:
        news = self._watch.take()
        if isinstance(news, Frame):
            held, self._held = self._held, news if self._wants_changes else None
            if self._unacknowledged and self._unacknowledged[0] == news.version:
                key, self._unacknowledged = self._unacknowledged[1], None
                return dumps({**news.message(held), "key": key})
            return news.text(held)
        if isinstance(news, Resumed):
            self._held = news.game
            return dumps(news.game.resuming(news.since, news.events_held))
        return None if news is None else self._passing_text(news)

    def _passing_text(self, news: Passing) -> str:
        if isinstance(news, MoreTime):
            left_ms = news.due_ms - self._site.room.runtime.now_ms()
            return dumps({"type": "clock", "version": news.version, "left_ms": left_ms})
        return dumps({"type": _PASSING_TYPES[type(news)], **news._asdict()})

    def _since(self) -> int | None:
        since = self._socket.query_params.get("since")
        if since is None:
            return None
        if not (self._wants_changes and since.isdecimal() and len(since) <= _MOST_DIGITS):
            raise Refusal("bad_field", field="since")
        return int(since)
