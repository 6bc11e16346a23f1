"""A game's socket. It brings each version at once, and shows the opponent that the bot is there."""

import threading
from collections.abc import Callable
from contextlib import suppress

from msgspec import json
from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect

from bura.client.api import TIMEOUT_SECONDS, Api, pauses
from bura.client.wire import Json

_WAKE_SECONDS = 0.25
_PING_SECONDS = 5  # a dead line must be noticed well inside the time for a move


class Socket:
    """Listens on a thread of its own, and connects again until it is closed. It never sends."""

    def __init__(self, api: Api, game_id: str, on_game: Callable[[Json], None]) -> None:
        self._address = str(api.url.join(f"games/{game_id}/live")).replace("http", "ws", 1)
        self._headers = api.headers
        self._on_game = on_game
        self.is_open = False
        self._closed = threading.Event()
        threading.Thread(target=self._stay_connected, name=f"game {game_id}", daemon=True).start()

    def close(self) -> None:
        self._closed.set()

    def _stay_connected(self) -> None:
        for pause_seconds in pauses():
            with (
                suppress(OSError, WebSocketException),
                connect(
                    self._address,
                    additional_headers=self._headers,
                    open_timeout=TIMEOUT_SECONDS,
                    ping_interval=_PING_SECONDS,
                    ping_timeout=_PING_SECONDS,
                ) as connection,
            ):
                self._listen(connection)
            self.is_open = False
            if self._closed.wait(pause_seconds):
                return

    def _listen(self, connection: ClientConnection) -> None:
        while not self._closed.is_set():
            with suppress(TimeoutError):
                message = json.decode(connection.recv(_WAKE_SECONDS))
                if message["type"] == "game":
                    self.is_open = True
                    self._on_game(message)
