"""The lobby: open offers and games to watch, read once for all who look at it."""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import suppress
from typing import NamedTuple

from bura import fair
from bura.cardroom.games.clocks import PAGE_TURN_MS
from bura.cardroom.games.deals import read_rules
from bura.cardroom.games.game import creator_of, empty_seats, secret_of
from bura.cardroom.games.views import Person, person_at, players_of
from bura.cardroom.transaction import Transaction
from bura.rules import Rules
from bura.store import StorageError, accounts, games, offers
from bura.store.games import Game
from bura.wallet import Amount

MOST_OFFERS = 50
MOST_GAMES = 10

_SHORTEST_GAP_SECONDS = 0.25
_LONGEST_GAP_SECONDS = 3  # news from other servers may be lost


class Offer(NamedTuple):
    id: str
    stake: Amount
    rules: Rules
    commitment: str
    creator: Person
    rating: int | None
    empty_seats: int


class OnShow(NamedTuple):
    id: str
    stake: Amount
    rules: Rules
    players: tuple[Person, ...]


class Lobby(NamedTuple):
    """Newest first."""

    offers: tuple[Offer, ...]
    games: tuple[OnShow, ...]


def listing(tx: Transaction) -> Lobby:
    listed = offers.in_lobby(tx.connection, tx.now_ms - PAGE_TURN_MS, MOST_OFFERS)
    return Lobby(
        tuple(_offer(tx, game) for game in listed),
        tuple(
            OnShow(game.id, Amount(game.stake), read_rules(game.rules), players_of(game))
            for game in games.on_show(tx.connection, MOST_GAMES)
        ),
    )


def _offer(tx: Transaction, game: Game) -> Offer:
    creator = creator_of(game)
    account = accounts.get(tx.connection, creator.player_id or "") if creator.name else None
    commitment = fair.commitment(secret_of(game))
    rating, rules = account.rating if account else None, read_rules(game.rules)
    empty = len(empty_seats(game))
    return Offer(game.id, Amount(game.stake), rules, commitment, person_at(creator), rating, empty)


class LobbyFeed:
    """A reader gets only the newest lobby, so a slow one costs no memory."""

    def __init__(self, read: Callable[[], Awaitable[Lobby]]) -> None:
        self._read = read
        self._readers = 0
        self._lobby: Lobby | None = None
        self._is_stale = asyncio.Event()
        self._replaced = asyncio.Event()

    def mark_stale(self) -> None:
        self._is_stale.set()

    async def follow(self) -> AsyncGenerator[Lobby, None]:
        self._readers += 1
        try:
            shown = await self._read()
            yield shown
            self.mark_stale()  # it may have changed during that read
            while True:
                await self._replaced.wait()
                while (newest := self._lobby) and newest != shown:
                    shown = newest
                    yield shown
        finally:
            self._readers -= 1

    async def keep_fresh(self) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(_LONGEST_GAP_SECONDS):
                    await self._is_stale.wait()
            self._is_stale.clear()
            with suppress(StorageError):  # the timekeeper reports it
                if self._readers:
                    self._lobby = await self._read()
                    replaced, self._replaced = self._replaced, asyncio.Event()
                    replaced.set()
            await asyncio.sleep(_SHORTEST_GAP_SECONDS)
