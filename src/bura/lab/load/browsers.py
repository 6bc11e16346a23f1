"""One player's browser: the sockets that a page opens, and the requests that it makes."""

from msgspec import json

from bura.client import changes
from bura.lab.load.connections import PageSocket, ask, new_key
from bura.lab.load.people import Json
from bura.records.ending import Ending


class GameSocket(PageSocket):
    def __init__(self, game: Json) -> None:
        super().__init__()
        self.game = game
        self.spectators = 0
        self._has_heard = False
        self._unacknowledged: str | None = None

    async def follow(self, port: int, token: str) -> None:
        query = f"changes=true&since={self.version}"
        await self.open(port, f"/games/{self.game['id']}/live?{query}", token)
        await self.until(lambda: self._has_heard)

    @property
    def version(self) -> int:
        return int(self.game["version"])

    async def reach(self, version: int) -> None:
        await self.until(lambda: self.game["version"] >= version and not self._unacknowledged)

    def play(self, action: str) -> None:
        self._unacknowledged = key = new_key()
        self.send(json.encode({"action": action, "version": self.version, "key": key}))

    def read(self, message: Json) -> None:
        self._has_heard = True
        if message["type"] == "change":
            self.game = changes.apply(self.game, message)
        elif message["type"] == "game":
            self.game = message
            if message["outcome"] and message["outcome"]["reason"] == Ending.TIMEOUT:
                raise RuntimeError("a player's clock ran out: the machine is too slow for the load")
        elif message["type"] == "presence":
            self.spectators = message["spectators"]
        if message.get("key") == self._unacknowledged:
            self._unacknowledged = None


class _InboxSocket(PageSocket):
    commitment: str | None = None

    def read(self, message: Json) -> None:
        if message["type"] == "me":
            self.commitment = message["commitment"]
        elif message["type"] == "roll_call":
            self.ping()


class Browser:
    def __init__(self, port: int, token: str) -> None:
        self._port, self._token = port, token
        self._inbox: _InboxSocket
        self._used_commitment: str | None = None

    async def arrive(self) -> None:
        self._inbox = await _InboxSocket().open(self._port, "/me/live", self._token)
        await self._inbox.until(lambda: self._inbox.commitment)

    async def leave(self) -> None:
        await self._inbox.close()

    async def create(self, terms: Json) -> Json:
        await self._inbox.until(lambda: self._inbox.commitment != self._used_commitment)
        self._used_commitment = self._inbox.commitment
        return await self._stake("/games", {**terms, "commitment": self._used_commitment})

    async def join(self, offer: Json) -> Json:
        return await self._stake(f"/games/{offer['id']}/join", {"commitment": offer["commitment"]})

    async def resign(self, game: Json) -> None:
        await ask(self._port, f"/games/{game['id']}/resign", self._token, {})

    async def follow(self, game: Json) -> GameSocket:
        socket = GameSocket(game)
        await socket.follow(self._port, self._token)
        self._inbox.send(json.encode({"type": "at", "game": game["id"]}))
        return socket

    async def _stake(self, route: str, body: Json) -> Json:
        body = {**body, "seed": new_key(), "attended": True}
        return await ask(self._port, route, self._token, body)
