"""A game's socket: each new version one way, and actions and phrases the other."""

import asyncio
from collections.abc import AsyncGenerator
from typing import Literal

from fastapi import APIRouter, WebSocket

from bura.cardroom import Refusal
from bura.cardroom.games.move_keys import MoveKey, Path
from bura.cardroom.games.play import MoveRequest
from bura.cardroom.live.watch import MoreTime, Passing, Phrase, Present, Rematch, Resumed
from bura.web.api.bodies import Body, Move
from bura.web.api.sockets import Message, serve, wants_changes
from bura.web.api.wire import dumps
from bura.web.api.wire_changes import Frame
from bura.web.context import site_of, token_of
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


class _MoveInFlight:
    """Its acknowledgement goes with the version that it makes, which saves a message."""

    def __init__(self, version: int, key: str | None) -> None:
        self.version = version
        self.key = key
        self._is_played: asyncio.Future[bool] | None = None

    @property
    def has_a_ride(self) -> bool:
        return self._is_played is not None

    def ride_along(self) -> asyncio.Future[bool]:
        """That version is ready to send. Whether this move made it, or another tab's."""
        self._is_played = asyncio.get_running_loop().create_future()
        return self._is_played

    def settle(self, *, is_played: bool) -> None:
        if self._is_played and not self._is_played.done():
            self._is_played.set_result(is_played)


class _GameLine:
    def __init__(self, socket: WebSocket, game_id: str) -> None:
        self._socket = socket
        self._site = site_of(socket)
        self._game_id = game_id
        self._wants_changes = False
        self._move: _MoveInFlight | None = None

    async def follow(self, player_id: str) -> AsyncGenerator[str, None]:
        self._wants_changes = wants_changes(self._socket)
        feeds, token = self._site.room.feeds, token_of(self._socket) or ""
        held: Frame | None = None  # what the next change is from
        async with feeds.watching(player_id, token, self._game_id, Frame, self._since()) as watch:
            while True:
                if (news := watch.take()) is None:
                    await watch.arrival()
                elif isinstance(news, Frame):
                    move = self._move
                    if move and news.version == move.version and await move.ride_along():
                        yield dumps({**news.message(held), "key": move.key})
                    else:
                        yield news.text(held)
                    held = news if self._wants_changes else None
                elif isinstance(news, Resumed):
                    held = news.game
                    yield dumps(held.resuming(news.since, news.events_held))
                else:
                    yield self._passing_text(news)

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
        in_flight = _MoveInFlight(move.version + 1, move.key)
        self._move, moved = in_flight if key and self._wants_changes else None, None
        try:
            moved = await self._site.room.moves.play(request)
        finally:
            self._move = None
            in_flight.settle(is_played=moved is not None)
        if isinstance(moved, str):
            await self._socket.send_text(moved)
        elif not in_flight.has_a_ride:
            ack = {"type": "ack", "key": move.key, "version": moved.version}
            await self._socket.send_text(dumps(ack))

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
