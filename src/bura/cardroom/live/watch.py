"""One reader's place in some news. It holds a bounded amount, however slow the reader."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from bura.cardroom.games.views import GameView
from bura.cardroom.refusal import Refusal
from bura.store.games import Game

T = TypeVar("T")

PHRASES = ("hello", "good_luck", "well_played", "oops", "thanks", "good_game")

# Every version holds the whole deal and the score, so a slow reader can skip some.
_MOST_WAITING = 8


@dataclass(slots=True)
class Version:
    """A game as all its readers here were handed it."""

    game: Game
    for_spectators: tuple[GameView, Any] | None = None  # with the first one's encoding of it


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
        self.has_begun = False
        self._present: Present | None = None
        self._versions: deque[Version] = deque(maxlen=_MOST_WAITING)
        self._passing: deque[Passing] = deque(maxlen=_MOST_WAITING)
        self._arrival: asyncio.Future[None] | None = None  # lighter than an event, for a crowd
        self._is_signed_out = False

    def offer(self, version: Version) -> None:
        self.has_begun = True
        self._versions.append(version)
        self._wake()

    def see(self, present: Present) -> None:
        if present != self._present:
            self._present = present
            self.tell(present)

    def tell(self, news: Passing) -> None:
        self._passing.append(news)
        self._wake()

    def sign_out(self) -> None:
        self._is_signed_out = True
        self._wake()

    async def next(self) -> Version | Passing:
        while not self._is_signed_out:
            if self._versions:
                return self._versions.popleft()
            if self._passing:
                return self._passing.popleft()
            self._arrival = asyncio.get_running_loop().create_future()
            await self._arrival
        raise Refusal("not_signed_in")

    def _wake(self) -> None:
        if self._arrival and not self._arrival.done():
            self._arrival.set_result(None)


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
