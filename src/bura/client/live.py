"""A game's socket. It brings each version at once, takes moves, and shows that the bot is there."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from msgspec import json
from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect

from bura.client import changes
from bura.client.api import TIMEOUT_SECONDS, Api, new_key, pauses
from bura.client.errors import SiteError
from bura.client.wire import Json

_WAKE_SECONDS = 0.25
_PING_SECONDS = 5  # a dead line must be noticed well inside the time for a move
_ANSWER_SECONDS = 3
_MOVED_ON = ("stale_version", "game_over")


class _Move(NamedTuple):
    body: Json
    key: str
    due: float  # by the monotonic clock


class Socket:
    """Listens on a thread of its own, and connects again until it is closed.

    `tell` is called on other threads, with each version, or with the error that stopped a move.
    """

    def __init__(self, api: Api, game: Json, tell: Callable[[Json | Exception], None]) -> None:
        self._api = api
        self._path = f"games/{game['id']}"
        self._tell = tell
        self._held = game  # what the next change applies to
        self._is_out_of_step = False
        self._connection: ClientConnection | None = None  # from its first version until its end
        self._unanswered: _Move | None = None
        self._lock = threading.Lock()  # so that no move is left with a connection that has ended
        self._closed = threading.Event()
        threading.Thread(target=self._stay_connected, name=self._path, daemon=True).start()

    @property
    def is_open(self) -> bool:
        return self._connection is not None

    def act(self, action: str, version: int) -> None:
        """Returns at once. A move that the socket does not settle is posted under the same key."""
        body = {"action": action, "version": version}
        move = _Move(body, new_key(), time.monotonic() + _ANSWER_SECONDS)
        with self._lock:
            self._unanswered, connection = move, self._connection
        if connection is None:
            self._fall_back()
        else:
            with suppress(OSError, WebSocketException):  # the listener sees it too, and falls back
                connection.send(json.encode({**body, "key": move.key}), text=True)

    def close(self) -> None:
        self._closed.set()

    def _stay_connected(self) -> None:
        for pause_seconds in pauses():
            with suppress(OSError, WebSocketException), self._connect() as connection:
                try:
                    self._listen(connection)
                finally:
                    with self._lock:
                        self._connection = None
                    self._fall_back()
            if self._closed.wait(pause_seconds):
                return

    def _connect(self) -> ClientConnection:
        since = "" if self._is_out_of_step else f"&since={self._held['version']}"
        address = self._api.url.join(f"{self._path}/live?changes=true{since}")
        return connect(
            str(address).replace("http", "ws", 1),
            additional_headers=self._api.headers,
            open_timeout=TIMEOUT_SECONDS,
            ping_interval=_PING_SECONDS,
            ping_timeout=_PING_SECONDS,
            close_timeout=_WAKE_SECONDS,  # a dead line would keep the next one waiting
        )

    def _listen(self, connection: ClientConnection) -> None:
        """Until this is closed, or the connection cannot be relied on."""
        while not self._closed.is_set():
            try:
                message = json.decode(connection.recv(_WAKE_SECONDS))
            except TimeoutError:
                message = {}
            kind, key, move = message.pop("type", None), message.pop("key", None), self._unanswered
            if kind in ("game", "change"):
                try:
                    game = message if kind == "game" else changes.apply(self._held, message)
                except ValueError:
                    self._is_out_of_step = True
                    return
                self._hold(game, connection)
            elif move and kind == "error" and key == move.key:
                self._fall_back()  # HTTP says how long a rate limit lasts, and waits for storage
            elif move and time.monotonic() > move.due:
                return

    def _hold(self, game: Json, connection: ClientConnection) -> None:
        with self._lock:
            self._held, self._connection, self._is_out_of_step = game, connection, False
            # The move has been played, or never can be, so an `ack` would add nothing.
            if self._unanswered and game["version"] > self._unanswered.body["version"]:
                self._unanswered = None
        self._tell(game)

    def _fall_back(self) -> None:
        with self._lock:
            move, self._unanswered = self._unanswered, None
        if move and not self._closed.is_set():
            threading.Thread(target=self._post, args=(move,), name=self._path, daemon=True).start()

    def _post(self, move: _Move) -> None:
        try:
            self._tell(self._api.post_under(move.key, f"{self._path}/actions", move.body))
        except Exception as error:
            if not (isinstance(error, SiteError) and error.code in _MOVED_ON):
                self._tell(error)
