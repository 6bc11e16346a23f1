"""Telling those who watch a game or an inbox what has happened, on every server."""

import secrets
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain
from typing import Any

from bura.cardroom.games.game import Kind, is_unplayed, player_ids
from bura.cardroom.live.audience import Audience
from bura.cardroom.live.inbox import Call, InboxWatch
from bura.cardroom.live.watch import Phrase, SharedWatch, Watch
from bura.cardroom.refusal import Refusal
from bura.store.bus import SUBSCRIBED, Bus, Message
from bura.store.games import Game, Stamp
from bura.store.inboxes import InboxStamp

MOST_SOCKETS = 100  # for each player, on one server

# The bus has a channel for each game and each player, so a server hears only those that it follows.
_GAME = "game:"
_PLAYER = "player:"
_LOBBY = "lobby"


class News:
    """`on_stale` is told of a followed game that changed elsewhere, and must fetch it."""

    def __init__(
        self, bus: Bus, on_stale: Callable[[str], None], on_lobby: Callable[[], None]
    ) -> None:
        self.last_heard: dict[str, float] = {}  # from each player who has an inbox socket here
        self._bus = bus
        self._on_stale = on_stale
        self._on_lobby = on_lobby
        self._server_id = secrets.token_hex(8)
        self._audiences: dict[str, Audience] = {}  # by game
        self._inboxes: dict[str, set[InboxWatch]] = {}  # by player
        self._games_heard_for: dict[InboxWatch, set[str]] = {}
        self._shared: set[SharedWatch] = set()
        self._sockets: Counter[str] = Counter()
        bus.subscribe(_LOBBY)

    def announce(self, game: Game) -> None:
        """A change that this server has committed."""
        self.deliver(game)
        self._bus.publish(_GAME + game.id, ["changed"])
        if game.reason or is_unplayed(game):
            for player_id in player_ids(game):
                self._bus.publish(_PLAYER + player_id, ["changed"])
            if game.kind == Kind.ANYONE:
                self._on_lobby()
                self._bus.publish(_LOBBY, ["changed"])

    def deliver(self, game: Game) -> None:
        if audience := self._audiences.get(game.id):
            audience.deliver(game)
        for seat in game.seats:
            for inbox in self._inboxes.get(seat.player_id or "", ()):
                inbox.offer(game)

    def touch(self, player_id: str) -> None:
        """A change to the player's inbox that this server has committed."""
        self._tell_every_server(_PLAYER + player_id, ["changed"])

    def call(self, player_id: str, call: Call) -> None:
        for inbox in self._inboxes.get(player_id, ()):
            inbox.tell(call)

    def wake_inboxes(self) -> None:
        for inbox in chain(*self._inboxes.values()):
            inbox.wake()

    def say(self, game_id: str, phrase: Phrase) -> None:
        self._tell_every_server(_GAME + game_id, ["phrase", *phrase])

    def hear(self, channel: str, message: Message) -> None:
        """A message from another server. A new subscription may have missed any."""
        if channel.startswith(_GAME):
            self._hear_of_game(channel.removeprefix(_GAME), message)
        elif channel == _LOBBY:
            self._on_lobby()
        else:
            for inbox in self._inboxes.get(channel.removeprefix(_PLAYER), ()):
                inbox.mark_stale()

    @contextmanager
    def watching(self, game_id: str, watch: Watch[Any]) -> Iterator[Audience]:
        with self.socket_of(watch.player_id):
            if not (audience := self._audiences.get(game_id)):
                publish = partial(self._publish_presence, game_id) if self._bus.is_shared else None
                audience = self._audiences[game_id] = Audience(publish)
                self._bus.subscribe(_GAME + game_id)
            audience.add(watch)
            try:
                yield audience
            finally:
                audience.remove(watch)
                if not audience.watches:
                    self._audiences.pop(game_id).close()
                    self._bus.unsubscribe(_GAME + game_id)

    @contextmanager
    def following(self, inbox: InboxWatch) -> Iterator[None]:
        with self.socket_of(inbox.player_id):
            theirs = self._inboxes.setdefault(inbox.player_id, set())
            theirs.add(inbox)
            self.last_heard[inbox.player_id] = time.monotonic()
            self._bus.subscribe(_PLAYER + inbox.player_id)
            try:
                yield
            finally:
                self.hear_games_for(inbox, set())
                self._bus.unsubscribe(_PLAYER + inbox.player_id)
                theirs.remove(inbox)
                if not theirs:
                    del self._inboxes[inbox.player_id], self.last_heard[inbox.player_id]

    def hear_games_for(self, inbox: InboxWatch, game_ids: set[str]) -> None:
        """Moves are published only to their games, so an inbox names those that it shows."""
        earlier = self._games_heard_for.pop(inbox, set())
        for game_id in game_ids - earlier:
            self._bus.subscribe(_GAME + game_id)
        for game_id in earlier - game_ids:
            self._bus.unsubscribe(_GAME + game_id)
        if game_ids:
            self._games_heard_for[inbox] = game_ids

    @contextmanager
    def sharing(self, watch: SharedWatch) -> Iterator[None]:
        with self.socket_of(watch.player_id):
            self._shared.add(watch)
            try:
                yield
            finally:
                self._shared.remove(watch)

    @contextmanager
    def socket_of(self, player_id: str) -> Iterator[None]:
        if self._sockets[player_id] >= MOST_SOCKETS:
            raise Refusal("too_many_sockets", count=MOST_SOCKETS)
        self._sockets[player_id] += 1
        try:
            yield
        finally:
            self._sockets[player_id] -= 1
            if not self._sockets[player_id]:
                del self._sockets[player_id]

    @property
    def sockets(self) -> int:
        return self._sockets.total()

    def watched(self) -> list[str]:
        return list(self._audiences)

    def token_digests(self, game_ids: Iterable[str]) -> set[str]:
        audiences = filter(None, map(self._audiences.get, game_ids))
        return {watch.token_digest for audience in audiences for watch in audience.watches}

    def shared_digests(self) -> list[str]:
        return list({watch.token_digest for watch in self._shared})

    def is_behind(self, game_id: str, stamp: Stamp) -> bool:
        audience = self._audiences.get(game_id)
        return audience is not None and audience.is_behind(stamp)

    def inbox_owners(self) -> list[str]:
        return list(self._inboxes)

    def inbox_digests(self, owners: Iterable[str]) -> set[str]:
        return {inbox.token_digest for each in owners for inbox in self._inboxes.get(each, ())}

    def compare_inboxes(self, player_id: str, stamp: InboxStamp) -> None:
        for inbox in self._inboxes.get(player_id, ()):
            inbox.compare(stamp)

    def note_heard(self, player_id: str) -> None:
        if player_id in self.last_heard:
            self.last_heard[player_id] = time.monotonic()

    def sign_out(self, token_digests: set[str]) -> None:
        if token_digests:
            readers: Iterable[Watch[Any] | InboxWatch | SharedWatch]
            watches = (audience.watches for audience in self._audiences.values())
            readers = chain(*watches, *self._inboxes.values(), self._shared)
            for reader in readers:
                if reader.token_digest in token_digests:
                    reader.sign_out()

    def _tell_every_server(self, channel: str, message: Message) -> None:
        self.hear(channel, message)
        self._bus.publish(channel, message)

    def _hear_of_game(self, game_id: str, message: Message) -> None:
        if message[0] in ("changed", SUBSCRIBED):
            self._on_stale(game_id)
        if not (audience := self._audiences.get(game_id)):
            return
        match message:
            case ["phrase", seat, phrase]:
                audience.tell(Phrase(seat, phrase))
            case ["present", server_id, present, is_asking]:
                audience.presence.hear(server_id, present)
                if is_asking:
                    audience.announce_presence()
                else:
                    audience.show_presence()
            case [kind] if kind == SUBSCRIBED:
                self._publish_presence(game_id, audience.presence.here(), is_asking=True)

    def _publish_presence(self, game_id: str, here: list[str], *, is_asking: bool = False) -> None:
        self._bus.publish(_GAME + game_id, ["present", self._server_id, here, is_asking])
