"""The lobby as numbered changes, each encoded once for all watchers and paced by its size."""

import asyncio
import time
from collections.abc import AsyncGenerator, Callable, Sequence
from typing import NamedTuple, TypeVar

from bura.cardroom.games.views import Person
from bura.cardroom.live.lobby import Company, Lobby, Member, Offer, OnShow
from bura.cardroom.live.shared_feed import SharedFeed, SingleFlight
from bura.cardroom.people.ratings import Rating
from bura.rules import Rules
from bura.web.api.wire import dumps
from bura.web.api.wire_views import rules_json

BYTES_PER_SECOND = 3_000  # for each watcher

_T = TypeVar("_T")
_Row = list[object]


class _Update(NamedTuple):
    version: int
    lobby: Lobby
    whole: str
    change: str  # from the version before
    next_due: float


class LobbyChanges:
    def __init__(self, feed: SharedFeed[Lobby]) -> None:
        self._feed = feed
        self._updating = SingleFlight(self._update)
        self._newest: _Update | None = None
        self._watchers = 0

    async def follow(self) -> AsyncGenerator[str, None]:
        """The whole lobby and then its changes. A watcher who misses one gets the whole again."""
        self._watchers += 1
        try:
            told = None
            while True:
                while not self._newest or self._newest.version == told:
                    await self._updating.wait()
                is_next, told = told == self._newest.version - 1, self._newest.version
                yield self._newest.change if is_next else self._newest.whole
        finally:
            self._watchers -= 1
            if not self._watchers:
                self._newest = None  # nobody keeps it fresh now

    async def _update(self) -> None:
        if last := self._newest:
            await asyncio.sleep(last.next_due - time.monotonic())
            version, lobby = last.version + 1, await self._feed.after(last.lobby)
        else:
            version, lobby = 1, await self._feed.current()
        change = change_text(last and last.lobby, lobby, version)
        pause_seconds = len(change.encode()) / BYTES_PER_SECOND if last else 0
        whole = change_text(None, lobby, version)
        self._newest = _Update(version, lobby, whole, change, time.monotonic() + pause_seconds)


def change_text(old: Lobby | None, new: Lobby, version: int) -> str:
    """Each list that differs is sent. In it a row that was there before is just its old index.

    A new row names its rules by their index in the message's `rules`.
    """
    named: dict[Rules, int] = {}

    def terms(game: Offer | OnShow) -> _Row:
        return [game.id, str(game.stake), named.setdefault(game.rules, len(named))]

    def offer_row(offer: Offer) -> _Row:
        return [*terms(offer), offer.empty_seats, *_rated(offer.creator, offer.rating)]

    def game_row(game: OnShow) -> _Row:
        return [*terms(game), *map(_person, game.players)]

    def member_row(member: Member) -> _Row:
        return [int(member.is_playing), *_rated(member.person, member.rating)]

    before = old or Lobby((), (), Company((), 0, 0))
    lists = {
        "offers": _rows(before.offers, new.offers, offer_row),
        "games": _rows(before.games, new.games, game_row),
        "players": _rows(before.online.members, new.online.members, member_row),
    }
    return dumps(
        {
            "type": "change",
            "from": version - 1 if old else None,
            "version": version,
            "rules": [*map(rules_json, named)],
            **{name: rows for name, rows in lists.items() if rows is not None},
            "unlisted": new.online.unlisted,
            "guests": new.online.guests,
        }
    )


def _rows(
    old: Sequence[_T], new: Sequence[_T], write: Callable[[_T], _Row]
) -> list[int | _Row] | None:
    if old == new:
        return None
    indices = {each: index for index, each in enumerate(old)}
    return [indices[each] if each in indices else write(each) for each in new]


def _person(person: Person) -> _Row:
    return [person.name, int(person.is_bot)]


def _rated(person: Person, rating: Rating | None) -> _Row:
    return _person(person) + ([rating.value, int(rating.is_provisional)] if rating else [])
