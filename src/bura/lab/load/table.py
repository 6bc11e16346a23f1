"""A table of browsers that play game after game, and the players behind them."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from time import perf_counter

from bura.cardroom import Runtime, Transaction
from bura.cardroom.people import players, tokens
from bura.lab.load.browsers import Browser, GameSocket
from bura.lab.load.people import Json
from bura.store import Database, accounts
from bura.store.accounts import Account

MATCH = "standard to=7"
SINGLE_DEAL = "standard"

_TABLES_FOR_EACH_RATED = 2
_POINTS_FACE_DOWN = 3


def enrol(address: str, count: int) -> Iterator[str]:
    """The tokens of new players. Of the pairs that they make in order, half have accounts.

    They are written straight to the database: one address may make only so many guests, and
    hashing their passwords would set the server's peak memory.
    """
    runtime = Runtime()
    with Database.open(address) as database, database.writing() as connection:
        tx = Transaction(connection, runtime, runtime.now_ms())
        sessions = [players.admit_guest(tx) for _ in range(count)]
        for number, session in enumerate(sessions):
            if number // 2 % _TABLES_FOR_EACH_RATED == 0:
                id_ = tokens.session_owner(tx, session)
                accounts.add(connection, Account(id_, id_, id_, "", "", False, tx.now_ms))
    return iter(sessions)


class Table:
    """Two friends on the clock, or one player and the champion. `played` counts what they do."""

    def __init__(self, ports: Sequence[int], sessions: Iterator[str], played: Counter[str]) -> None:
        self.sockets: list[GameSocket] = []
        self._browsers = [Browser(port, next(sessions)) for port in ports]
        self._played = played
        self._chance = random.Random(played["tables"])
        played["tables"] += 1

    @property
    def game(self) -> Json:
        return self.sockets[0].game

    @property
    def is_over(self) -> bool:
        return self.game["outcome"] is not None

    async def arrive(self) -> None:
        for browser in self._browsers:
            await browser.arrive()

    async def leave(self) -> None:
        await self.stand_up()
        for browser in self._browsers:
            await browser.leave()

    async def begin(self, rules: str) -> None:
        """A dealt Moscow may end the game at once."""
        await self.stand_up()
        host, *friends = self._browsers
        against = {"opponent": "friend", "clock": True} if friends else {"opponent": "champion"}
        offer = await host.create({**against, "stake": "4300", "rules": rules})
        self.sockets = [await host.follow(offer)]
        self.sockets += [await friend.follow(await friend.join(offer)) for friend in friends]
        self._played["games"] += 1
        await self.await_turn()

    async def stand_up(self) -> None:
        while self.sockets:
            await self.sockets.pop().close()

    async def resign(self) -> None:
        if not self.is_over:
            await self._browsers[0].resign(self.game)

    async def move(self) -> float:
        """Returns when the opponent's socket heard of it, by `perf_counter`."""
        mover = next(each for each in self.sockets if each.game["view"]["legal"])
        version, action = mover.version, self._choose(mover.game["view"])
        mover.play(action)
        for socket in self.sockets:
            if socket is not mover:
                await socket.reach(version + 1)
        heard_at = perf_counter()
        await mover.reach(version + 1)
        self._played["moves"] += 1
        self._played["claims"] += action == "claim"
        return heard_at

    async def await_turn(self) -> None:
        """Until a player here can move, or the game is over."""
        version = 0
        while True:
            for socket in self.sockets:
                await socket.reach(version)
            version = max(socket.version for socket in self.sockets)
            if all(socket.version == version for socket in self.sockets):
                if self.is_over or any(each.game["view"]["legal"] for each in self.sockets):
                    return
                version += 1

    async def play_out(self, before_deal: int | None = None) -> None:
        """As fast as the site answers, to the end or to the start of that deal."""
        while not self.is_over:
            if before_deal and self.game["view"]["deal_number"] >= before_deal:
                return
            await self.move()
            await self.await_turn()

    def _choose(self, view: Json) -> str:
        """Beat if it can, and claim on a fair guess: a deal then lasts as long as `steady`'s."""
        seat, legal = view["seat"], view["legal"]
        points = view["points"][seat] + _POINTS_FACE_DOWN * view["face_down"][seat]
        if "claim" in legal and points >= view["target"]:
            return "claim"
        others = [each for each in legal if each != "claim"]
        return str(self._chance.choice([each for each in others if "beat" in each] or others))
