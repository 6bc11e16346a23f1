"""One reader's place in some news. It holds a bounded amount, however slow the reader."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from bura.cardroom.games.game import place_of
from bura.cardroom.games.views import GameView, Moment, Role, events_at, moment_of, view_of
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
    table: object  # one object for as long as versions differ only in play
    for_spectators: Any = None  # as the first of them encoded it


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


class Resumed(NamedTuple, Generic[T]):
    """The first news for a reader who holds an earlier moment of the present deal."""

    game: T
    since: int
    events_held: int


def do_nothing() -> None:
    pass


class Watch(Generic[T]):
    """A reader of one game. `since` is a version that they hold already.

    `encode` is given a whole view, which may be of an earlier version, and the present moment.
    """

    def __init__(
        self,
        player_id: str,
        token_digest: str,
        encode: Callable[[GameView, Moment], T],
        now_ms: Callable[[], int],
        since: int | None,
    ) -> None:
        self.player_id = player_id
        self.token_digest = token_digest
        self._encode = encode
        self._now_ms = now_ms
        self._since = since
        self._table: object = None
        self._whole: GameView  # of a version at that table
        self.on_news: Callable[[], None] = do_nothing  # when there is more to take
        self.has_begun = False
        self._present: Present | None = None
        self._versions: deque[Version] = deque(maxlen=_MOST_WAITING)
        self._passing: deque[Passing] = deque(maxlen=_MOST_WAITING)
        self._is_signed_out = False

    def offer(self, version: Version) -> None:
        self.has_begun = True
        self._versions.append(version)
        self.on_news()

    def see(self, present: Present) -> None:
        if present != self._present:
            self._present = present
            self.tell(present)

    def tell(self, news: Passing) -> None:
        self._passing.append(news)
        self.on_news()

    def sign_out(self) -> None:
        self._is_signed_out = True
        self.on_news()

    def take(self) -> T | Resumed[T] | Passing | None:
        """The oldest news, if there is any."""
        if self._is_signed_out:
            raise Refusal("not_signed_in")
        if not self._versions:
            return self._passing.popleft() if self._passing else None
        version, since, self._since = self._versions.popleft(), self._since, None
        shown = self._show(version)
        if since is not None and (events := events_at(version.game, since)) is not None:
            return Resumed(shown, since, events)
        return shown

    def _show(self, version: Version) -> T:
        shown: T
        game = version.game
        if version.for_spectators and not place_of(game, self.player_id):
            shown = version.for_spectators
            return shown
        if version.table is self._table:
            moment = moment_of(game, self._whole, self._now_ms())
        else:
            self._table, self._whole = version.table, view_of(game, self.player_id, self._now_ms())
            moment = self._whole.moment
        shown = self._encode(self._whole, moment)
        if self._whole.role is Role.SPECTATOR:
            version.for_spectators = shown
        return shown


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
