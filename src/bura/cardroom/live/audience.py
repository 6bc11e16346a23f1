"""All who follow one game on this server: its players and its spectators."""

import asyncio
from collections.abc import Callable
from typing import Any

from bura.cardroom.games.clocks import has_clock
from bura.cardroom.games.game import Kind, is_between_deals, place_of
from bura.cardroom.games.views import differs_only_in_play
from bura.cardroom.live.presence import ROLL_CALL_SECONDS, Presence
from bura.cardroom.live.watch import MoreTime, Passing, Present, Rematch, Version, Watch
from bura.store.games import Game, Stamp

# Spectators who come and go within this are told of together, or each arrival would cost them all.
GATHERING_SECONDS = 1


class Audience:
    """`publish` tells the other servers who is here. A lone server has none."""

    def __init__(self, publish: Callable[[list[str]], None] | None) -> None:
        self.watches: set[Watch[Any]] = set()
        self.presence = Presence()
        self._publish = publish
        self._game: Game | None = None  # the newest that it has been given
        self._table = object()
        self._present: Present | None = None  # as last shown
        self._gathering: asyncio.TimerHandle | None = None
        self._has_gathered = False
        self._roll_call = _later(ROLL_CALL_SECONDS, self._call_roll) if publish else None

    def add(self, watch: Watch[Any]) -> None:
        self.watches.add(watch)
        if self.presence.add(watch.player_id):
            self._note_coming_or_going(watch.player_id)

    def remove(self, watch: Watch[Any]) -> None:
        self.watches.remove(watch)
        if self.presence.remove(watch.player_id):
            self._note_coming_or_going(watch.player_id)

    def close(self) -> None:
        for timer in filter(None, (self._gathering, self._roll_call)):
            timer.cancel()
        if self._has_gathered or not self._game:
            self.announce_presence()

    def welcome(self, watch: Watch[Any], game: Game) -> None:
        """Begin a new reader with the game that was read for them, or a newer one."""
        self.deliver(game)
        if not watch.has_begun:
            watch.offer(Version(self._game or game, self._table))  # their own: its clock is fresh
        if self._present:
            watch.see(self._present)

    def deliver(self, game: Game) -> None:
        """Versions may come twice or out of order."""
        known = self._game
        if known and (game.version < known.version or _is_outdone(game, known)):
            return
        self._game = game
        if not (known and differs_only_in_play(game, known)):
            self._table = object()
        if known is None or game.version > known.version:
            version = Version(game, self._table)
            for watch in self.watches:
                watch.offer(version)
            if not (known and known.deck):
                self.show_presence()
        elif _has_more_time(game, known):
            self.tell(MoreTime(game.version, game.due_ms or 0))
        elif game.rematch_id and game.rematch_id != known.rematch_id:
            self.tell(Rematch(game.rematch_id))

    def tell(self, news: Passing) -> None:
        for watch in self.watches:
            watch.tell(news)

    def is_behind(self, stamp: Stamp) -> bool:
        if (game := self._game) is None or game.version > stamp.version:
            return False
        return (game.version, game.due_ms, game.rematch_id) != stamp

    def show_presence(self) -> None:
        present = self.presence.at(self._game) if self._game else None
        if present and present != self._present:
            self._present = present
            for watch in self.watches:
                watch.see(present)

    def announce_presence(self) -> None:
        self._has_gathered = False
        self.show_presence()
        if self._publish and not (self._game and self._game.kind == Kind.COMPUTER):
            self._publish(self.presence.here())

    def _note_coming_or_going(self, player_id: str) -> None:
        if self._game is None and len(self.watches) == 1:
            return  # the first is announced once the game's channel is heard
        if self._game and place_of(self._game, player_id):
            self.announce_presence()
        else:
            self._has_gathered = True
            if not self._gathering:
                self._gather()

    def _gather(self) -> None:
        self._gathering = _later(GATHERING_SECONDS, self._gather) if self._has_gathered else None
        if self._has_gathered:
            self.announce_presence()

    def _call_roll(self) -> None:
        self._roll_call = _later(ROLL_CALL_SECONDS, self._call_roll)
        self.presence.drop_silent()
        self.announce_presence()


def _later(seconds: float, callback: Callable[[], None]) -> asyncio.TimerHandle:
    return asyncio.get_running_loop().call_later(seconds, callback)


def _is_outdone(game: Game, known: Game) -> bool:
    """Whether it is the same version, from before something that changes no version."""
    if game.version != known.version:
        return False
    return _has_more_time(known, game) or bool(known.rematch_id and not game.rematch_id)


def _has_more_time(game: Game, known: Game) -> bool:
    is_timed = bool(game.deck) and has_clock(game) and not is_between_deals(game)
    return is_timed and (game.due_ms or 0) > (known.due_ms or 0)
