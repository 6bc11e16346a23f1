"""One reader's place in some news. It holds a bounded amount, however slow the reader."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from typing import NamedTuple, TypeVar

from bura.cardroom.games.clocks import has_clock
from bura.cardroom.games.game import Kind, is_between_deals, player_ids
from bura.cardroom.refusal import Refusal
from bura.store.games import Game

T = TypeVar("T")

PHRASES = ("hello", "good_luck", "well_played", "oops", "thanks", "good_game")

# Every version holds the whole deal and the score, so a slow reader can skip some.
_MOST_WAITING = 8


class Present(NamedTuple):
    seats: tuple[bool, ...]
    spectators: int


class Phrase(NamedTuple):
    seat: int
    phrase: str


class Rematch(NamedTuple):
    game: str


class MoreTime(NamedTuple):
    """The clock was put back after downtime."""

    version: int
    due_ms: int


Passing = Present | Phrase | Rematch | MoreTime


class Watch:
    def __init__(self, player_id: str, token_digest: str) -> None:
        self.player_id = player_id
        self.token_digest = token_digest
        self.game: Game | None = None  # the newest that it has been offered
        self._present: Present | None = None
        self._versions: deque[Game] = deque(maxlen=_MOST_WAITING)
        self._passing: deque[Passing] = deque(maxlen=_MOST_WAITING)
        self._arrived = asyncio.Event()
        self._is_signed_out = False

    def offer(self, game: Game) -> None:
        """Versions may come twice or out of order."""
        known = self.game
        if known is None or game.version > known.version:
            self._versions.append(game)
            self._arrived.set()
        elif _has_more_time(game, known):
            self.tell(MoreTime(game.version, game.due_ms or 0))
        elif game.rematch_id and game.rematch_id != known.rematch_id:
            self.tell(Rematch(game.rematch_id))
        else:
            return
        self.game = game

    def see(self, here: set[str]) -> None:
        """Take note of who is at the table. A computer always is."""
        if self.game and self.game.deck and self.game.kind != Kind.COMPUTER:
            seats = tuple(not seat.player_id or seat.player_id in here for seat in self.game.seats)
            present = Present(seats, len(here.difference(player_ids(self.game))))
            if present != self._present:
                self._present = present
                self.tell(present)

    def tell(self, news: Passing) -> None:
        self._passing.append(news)
        self._arrived.set()

    def sign_out(self) -> None:
        self._is_signed_out = True
        self._arrived.set()

    async def next(self) -> Game | Passing:
        while not self._is_signed_out:
            if self._versions:
                return self._versions.popleft()
            if self._passing:
                return self._passing.popleft()
            self._arrived.clear()
            await self._arrived.wait()
        raise Refusal("not_signed_in")


class SharedWatch:
    """A reader of what is the same for everybody, for as long as their token lasts."""

    def __init__(self, player_id: str, token_digest: str) -> None:
        self.player_id = player_id
        self.token_digest = token_digest
        self._waiting: asyncio.Timeout | None = None
        self._is_signed_out = False

    def sign_out(self) -> None:
        if self._waiting and not self._is_signed_out:
            self._waiting.reschedule(0)
        self._is_signed_out = True

    async def next(self, feed: AsyncIterator[T]) -> T:
        if not self._is_signed_out:
            try:
                async with asyncio.timeout(None) as self._waiting:
                    return await anext(feed)
            except TimeoutError:
                if not self._is_signed_out:
                    raise
            finally:
                self._waiting = None
        raise Refusal("not_signed_in")


def _has_more_time(game: Game, known: Game) -> bool:
    is_same = game.version == known.version and bool(game.deck) and has_clock(game)
    return is_same and (game.due_ms or 0) > (known.due_ms or 0) and not is_between_deals(game)
