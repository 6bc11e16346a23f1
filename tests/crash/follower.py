"""One player's sockets at one game: they last until their server dies, and ask for changes."""

import json
from collections import Counter
from contextlib import ExitStack, contextmanager

from websockets.sync.client import connect

from bura.client import changes


class Follower:
    """It keeps a socket to each server, so that any try of a move may go to either."""

    def __init__(self, token, game):
        self.token, self.place = token, f"/games/{game['id']}"
        self.counts = Counter()
        self._first = game
        self._opened = ExitStack()
        self._sockets = {}  # by server
        self._held = {}  # by server: the game as its sockets last told it

    def catch_up(self, server, version):
        """The game as that server tells it, at that version or a later one."""
        with self._socket_to(server):
            while self._held[server]["version"] < version:
                self._hear(server)
            return self._held[server]

    def move(self, server, move, key):
        """The version that the move made, or None if that is not known."""
        with self._socket_to(server) as socket:
            socket.send(json.dumps({**move, "key": key}))
            while (heard := self._hear(server)).get("key") != key:
                pass
            return heard.get("version")

    def hang_up(self):
        self._opened.close()

    @contextmanager
    def _socket_to(self, server):
        try:
            if server not in self._sockets:
                self._connect(server)
            yield self._sockets[server]
        except BaseException:
            if socket := self._sockets.pop(server, None):
                socket.close()
            raise

    def _connect(self, server):
        # What one server told is good for catching up at another.
        newest = max([self._first, *self._held.values()], key=lambda game: game["version"])
        address = f"{server.url}{self.place}/live?changes=true&since={newest['version']}"
        connecting = connect(
            address.replace("http", "ws", 1),
            additional_headers={"Authorization": f"Bearer {self.token}"},
            proxy=None,
            max_queue=None,  # it is read only when it is needed
        )
        self._sockets[server] = self._opened.enter_context(connecting)
        self._held[server] = newest
        self._hear(server)

    def _hear(self, server):
        try:
            message = json.loads(self._sockets[server].recv(30))
        except TimeoutError:
            raise AssertionError("a socket stayed open and fell silent") from None
        if message["type"] == "game":
            self._held[server] = {name: message[name] for name in self._first}
        elif message["type"] == "change":
            self._held[server] = changes.apply(self._held[server], message)
            self.counts["changes"] += 1
            self.counts["changes over a gap"] += message["version"] > message["from"] + 1
        elif message["type"] == "error":
            assert message["code"] == "storage_failed", message
        return message


def timeless(game):
    """Without what differs from one moment to the next."""
    return game | {"clock": game["clock"] and game["clock"] | {"left_ms": None}}
