"""What watching a busy lobby costs: bytes for each watcher, and the server's CPU."""

import asyncio
import random
from collections import deque
from contextlib import closing
from itertools import cycle
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import NamedTuple

from websockets.asyncio.client import ClientConnection, connect

from bura import Rules
from bura.cardroom import Runtime, Transaction
from bura.cardroom.people import players, tokens
from bura.lab.bench import Figures
from bura.lab.load.people import Caller
from bura.lab.load.servers import Server, serving, site
from bura.store import Database, accounts
from bura.store.accounts import Account
from bura.store.ratings import current
from bura.store.ratings.current import StoredRating
from bura.web.server import allow_many_sockets

OFFERS_PER_SECOND = 50
_SHARE_TAKEN = 0.2
_RULES = (
    "standard",
    "standard bura_wins=trick",
    "standard to=6",
    "standard to=11 raises=on",
    "georgian3",
    "georgian5",
    "georgian5 seats=4",
    "burkozel",
    "burkozel seats=3",
    "burkozel seats=4 discards=open",
)


class _Period(NamedTuple):
    offers_per_second: float
    bytes_per_second: float  # for one watcher, as is the next
    messages_per_second: float
    cpu_share: float


class _Crowd:
    """Named, rated players. One after another comes online and makes an offer, and one leaves."""

    def __init__(self, port: int, sessions: list[str]) -> None:
        self.offers = 0
        self._port = port
        self._sessions = cycle(sessions)
        self._rng = random.Random(0)
        self._inboxes: deque[ClientConnection] = deque()

    async def come(self) -> str:
        token = next(self._sessions)
        self._inboxes.append(await _connect(self._port, "/me/live", token))
        return token

    async def take_turn(self) -> None:
        """Some offers are taken, so that games begin."""
        token = await self.come()
        terms = {
            "stake": str(self._rng.randrange(5, 500) * 1000),
            "rules": self._rng.choice(_RULES),
        }
        taker = next(self._sessions) if self._rng.random() < _SHARE_TAKEN else None
        await asyncio.to_thread(self._offer, token, terms, taker)
        self.offers += 1
        await self._inboxes.popleft().close()

    def leave(self) -> None:
        for inbox in self._inboxes:
            inbox.transport.abort()

    def _offer(self, token: str, terms: dict[str, str], taker: str | None) -> None:
        with closing(Caller(self._port)) as caller:
            offer = caller.ask(token, "/games", {"opponent": "anyone", "seed": "a", **terms})
            if taker:
                caller.ask(taker, f"/games/{offer['id']}/join", {"seed": "b"})


def lobby_suite(
    watchers: int = 500, online: int = 2_000, seconds: float = 8, runs: int = 5
) -> Figures:
    """The same crowd with nobody watching, with watchers of changes, and of whole lobbies.

    Each figure is the median of the runs, in which the three take turns.
    """
    allow_many_sockets()
    with TemporaryDirectory() as folder:
        sessions = _prepare(f"{folder}/site", 2 * online)
        with serving(site, f"{folder}/site") as server:
            measured = asyncio.run(_measure(server, sessions, watchers, seconds, runs))
    nobody, changes, whole = (
        _Period(*map(median, zip(*periods, strict=True))) for periods in zip(*measured, strict=True)
    )
    return {
        "offers_per_second": changes.offers_per_second,
        "watcher_bytes_per_second": changes.bytes_per_second,
        "watcher_messages_per_second": changes.messages_per_second,
        "share_of_a_core": changes.cpu_share,
        "unwatched_share_of_a_core": nobody.cpu_share,
        "whole_offers_per_second": whole.offers_per_second,
        "whole_watcher_bytes_per_second": whole.bytes_per_second,
        "whole_watcher_messages_per_second": whole.messages_per_second,
        "whole_share_of_a_core": whole.cpu_share,
    }


async def _measure(
    server: Server, sessions: list[str], watchers: int, seconds: float, runs: int
) -> list[list[_Period]]:
    crowd = _Crowd(server.port, sessions)
    for _ in range(len(sessions) // 2):
        await crowd.come()
    kinds = [("", 0), ("?changes=true", watchers), ("", watchers)]
    measured = [
        [await _period(server, crowd, query, sessions[:count], seconds) for query, count in kinds]
        for _ in range(runs)
    ]
    crowd.leave()
    return measured


async def _period(
    server: Server, crowd: _Crowd, query: str, sessions: list[str], seconds: float
) -> _Period:
    sizes: list[int] = []

    async def listen(socket: ClientConnection) -> None:
        while True:
            sizes.append(len(await socket.recv(decode=False)))

    sockets = [await _connect(server.port, f"/lobby/live{query}", each) for each in sessions]
    for socket in sockets:
        await socket.recv()  # arriving is not counted
    began, offers, cpu_seconds = perf_counter(), crowd.offers, server.usage().cpu_seconds
    listening = [asyncio.create_task(listen(socket)) for socket in sockets]
    async with asyncio.TaskGroup() as turns:
        for number in range(round(seconds * OFFERS_PER_SECOND)):
            turns.create_task(crowd.take_turn())
            await asyncio.sleep(began + (number + 1) / OFFERS_PER_SECOND - perf_counter())
    elapsed, cpu_seconds = perf_counter() - began, server.usage().cpu_seconds - cpu_seconds
    for task, socket in zip(listening, sockets, strict=True):
        if not task.cancel():
            task.result()  # the site closed it
        socket.transport.abort()
    watched = elapsed * max(1, len(sockets))
    return _Period(
        (crowd.offers - offers) / elapsed,
        sum(sizes) / watched,
        len(sizes) / watched,
        cpu_seconds / elapsed,
    )


async def _connect(port: int, route: str, token: str) -> ClientConnection:
    return await connect(
        f"ws://127.0.0.1:{port}/api/v1{route}",
        additional_headers={"Authorization": f"Bearer {token}"},
        compression=None,
        ping_interval=None,  # browsers send none
        max_queue=None,
        open_timeout=120,
        proxy=None,
    )


def _prepare(address: str, count: int) -> list[str]:
    """Accounts with Persian names, two bytes a letter, and a rating in every game."""
    rng, runtime = random.Random(0), Runtime()
    games = {Rules.parse(each).name for each in _RULES}
    with Database.open(address) as database, database.writing() as connection:
        tx = Transaction(connection, runtime, runtime.now_ms())
        sessions = [players.admit_guest(tx) for _ in range(count)]
        for number, token in enumerate(sessions):
            id_, name = tokens.identify(tx, token) or "", f"بازیکن_تهرانی{number}"
            accounts.add(connection, Account(id_, name, name, "", "", False, tx.now_ms))
            for game in games:
                current.put(connection, StoredRating(id_, game, rng.gauss(1500, 100), 70, 0))
    return sessions
