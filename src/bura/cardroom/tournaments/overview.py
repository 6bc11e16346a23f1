"""A tournament as everybody may see it, worked out once for all who ask."""

import asyncio
import time
from collections.abc import AsyncGenerator
from dataclasses import dataclass
from typing import NamedTuple
from weakref import WeakValueDictionary

from bura.cardroom.games.views import Person
from bura.cardroom.live.shared_feed import SharedFeed
from bura.cardroom.runner import Runner
from bura.cardroom.tournaments import standings
from bura.cardroom.tournaments.standings import Placed
from bura.cardroom.tournaments.tournament import known
from bura.cardroom.transaction import Transaction
from bura.store import accounts, boards, tournaments
from bura.store.boards import Board
from bura.store.tournaments import Tournament

__all__ = ["Board", "Listed", "Overview", "Overviews", "listing", "read"]

_LATELY_OVER = 20
_MOST_KEPT = 100
_KEPT_SECONDS = 2  # a new name, or a deal, changes nothing that is compared
_LOOK_SECONDS = 1


@dataclass(frozen=True, slots=True, eq=False)
class Overview:
    """It is equal only to itself, or each reader of a feed would compare all of it."""

    tournament: Tournament
    organiser: str | None
    placed: dict[str, Placed]  # by player, best first
    boards: list[Board]  # of every round
    present: dict[str, Board]  # the present round's, by player
    dealt: set[str]  # the games that are being played

    def person(self, player_id: str) -> Person:
        entrant = self.placed[player_id].entrant
        return Person(entrant.name, bool(entrant.is_bot))

    def game_of(self, player_id: str) -> str | None:
        board = self.present.get(player_id)
        return board.game_id if board and not board.result else None


class Listed(NamedTuple):
    tournament: Tournament
    entrants: int


def listing(tx: Transaction) -> list[Listed]:
    """All that are open or playing, newest first, and then the latest to finish."""
    found = tournaments.unfinished(tx.connection) + tournaments.lately_over(
        tx.connection, _LATELY_OVER
    )
    counts = tournaments.count_entrants(tx.connection, [each.id for each in found])
    return [Listed(each, counts[each.id]) for each in found]


class Overviews:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._kept: dict[str, tuple[object, asyncio.Task[Overview]]] = {}
        self._feeds: WeakValueDictionary[str, SharedFeed[Overview]] = WeakValueDictionary()

    async def get(self, tournament_id: str) -> Overview:
        stamp = await self._runner.read(lambda tx: _stamp(tx, tournament_id))
        kept_stamp, reading = self._kept.pop(tournament_id, (None, None))
        if reading is None or kept_stamp != stamp:
            reading = asyncio.create_task(self._runner.read(lambda tx: read(tx, tournament_id)))
        self._kept[tournament_id] = stamp, reading
        if len(self._kept) > _MOST_KEPT:
            del self._kept[next(iter(self._kept))]
        return await asyncio.shield(reading)

    def follow(self, tournament_id: str) -> AsyncGenerator[Overview, None]:
        """Now, and within about a second of each change on any server."""
        fresh = SharedFeed(lambda: self.get(tournament_id), _LOOK_SECONDS)
        return self._feeds.setdefault(tournament_id, fresh).follow()


def _stamp(tx: Transaction, tournament_id: str) -> object:
    tournament = known(tournaments.get(tx.connection, tournament_id))
    return tournament, boards.progress(tx.connection, tournament), time.monotonic() // _KEPT_SECONDS


def read(tx: Transaction, tournament_id: str) -> Overview:
    tournament = known(tournaments.get(tx.connection, tournament_id))
    organiser = accounts.get(tx.connection, tournament.organiser_id)
    played = boards.of_tournament(tx.connection, tournament_id)
    placed = standings.rank(tournaments.entrants_of(tx.connection, tournament_id), played)
    present = (board for board in played if board.round == tournament.round)
    return Overview(
        tournament=tournament,
        organiser=organiser.name if organiser else None,
        placed={each.entrant.player_id: each for each in placed},
        boards=played,
        present={player_id: board for board in present for player_id in board.player_ids},
        dealt=boards.dealt_games(tx.connection, tournament_id),
    )
