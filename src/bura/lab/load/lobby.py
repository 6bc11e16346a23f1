"""What watching a busy lobby costs: bytes for each watcher, and the server's CPU."""

import asyncio
import random
from collections import deque
from itertools import cycle
from time import perf_counter

from bura import Rules
from bura.cardroom import Runtime, Transaction
from bura.cardroom.people import players, tokens
from bura.lab.bench import Figures
from bura.lab.load.browsers import Browser
from bura.lab.load.connections import Socket, ask
from bura.lab.load.measuring import ARRIVING_AT_ONCE, ROUNDS, cpu_seconds, each, medians, run
from bura.lab.load.servers import Server, serving, site, temporary_database
from bura.store import Database, accounts
from bura.store.accounts import Account
from bura.store.ratings import current
from bura.store.ratings.current import StoredRating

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


class _Watcher(Socket):
    messages = size = 0

    def hear(self, message: bytes) -> None:
        self.messages += 1
        self.size += len(message)


class _Crowd:
    """Named, rated players. One after another comes online and makes an offer, and one leaves."""

    def __init__(self, port: int, sessions: list[str]) -> None:
        self.online: deque[Browser] = deque()
        self._port = port
        self._sessions = cycle(sessions)
        self._rng = random.Random(0)

    async def come(self) -> str:
        browser = Browser(self._port, token := next(self._sessions))
        await browser.arrive()
        self.online.append(browser)
        return token

    async def make_offers(self, count: int) -> None:
        began = perf_counter()
        async with asyncio.TaskGroup() as turns:
            for number in range(1, count + 1):
                turns.create_task(self._take_turn())
                await asyncio.sleep(began + number / OFFERS_PER_SECOND - perf_counter())

    async def _take_turn(self) -> None:
        stake, rules = 1000 * self._rng.randrange(5, 500), self._rng.choice(_RULES)
        terms = {"opponent": "anyone", "stake": str(stake), "rules": rules, "seed": "a"}
        maker = await self.come()
        offer = await ask(self._port, "/games", maker, terms)
        if self._rng.random() < _SHARE_TAKEN:
            taker = next(token for token in self._sessions if token != maker)
            await ask(self._port, f"/games/{offer['id']}/join", taker, {"seed": "b"})
        await self.online.popleft().leave()


def lobby_suite(
    watchers: int = 500, online: int = 2_000, seconds: float = 8, rounds: int = ROUNDS
) -> Figures:
    """The same crowd with nobody watching, with watchers of changes, and of whole lobbies."""
    with temporary_database() as database:
        sessions = _prepare(database, 2 * online)
        with serving(site, database) as server:
            measured = run(_measure(server, sessions, watchers, seconds, rounds))
    return medians(measured, "changes_bytes_per_second")


async def _measure(
    server: Server, sessions: list[str], watchers: int, seconds: float, rounds: int
) -> list[Figures]:
    crowd = _Crowd(server.port, sessions)

    async def period(name: str, query: str, count: int) -> Figures:
        sockets = {_Watcher(): token for token in sessions[:count]}

        async def arrive(socket: _Watcher) -> None:
            await socket.open(server.port, f"/lobby/live{query}", sockets[socket])
            await socket.until(lambda: socket.messages)

        await each([*sockets], arrive)
        for socket in sockets:
            socket.messages = socket.size = 0  # the first lobby is not counted
        began, offers = perf_counter(), round(seconds * OFFERS_PER_SECOND)
        totals = {"share_of_a_core": await cpu_seconds([server], crowd.make_offers(offers))}
        await each([*sockets], lambda socket: socket.until(lambda: socket.messages))
        elapsed, totals["offers_per_second"] = perf_counter() - began, offers
        if sockets:
            totals["bytes_per_second"] = sum(socket.size for socket in sockets) / count
            totals["messages_per_second"] = sum(socket.messages for socket in sockets) / count
        await each([*sockets], _Watcher.close)
        return {f"{name}_{figure}": total / elapsed for figure, total in totals.items()}

    await each(sessions[::2], lambda _: crowd.come(), ARRIVING_AT_ONCE)
    measured = [
        await period("unwatched", "", 0)
        | await period("changes", "?changes=true", watchers)
        | await period("whole", "", watchers)
        for _ in range(rounds)
    ]
    await each(crowd.online, Browser.leave, ARRIVING_AT_ONCE)
    return measured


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
