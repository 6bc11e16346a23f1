"""Telling those who watch a game or an inbox what has happened, on every server."""

import secrets
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain

from bura.cardroom.games.game import Kind, is_unplayed, player_ids
from bura.cardroom.live.inbox import Call, InboxWatch
from bura.cardroom.live.presence import Elsewhere
from bura.cardroom.live.watch import Phrase, SharedWatch, Watch
from bura.cardroom.refusal import Refusal
from bura.store.bus import Bus, Message
from bura.store.games import Game, Stamp
from bura.store.inboxes import InboxStamp

MOST_SOCKETS = 100  # for each player, on one server


class News:
    """`on_stale` is told of a watched game that changed elsewhere, and must fetch it."""

    def __init__(
        self, bus: Bus, on_stale: Callable[[str], None], on_lobby: Callable[[], None]
    ) -> None:
        self._bus = bus
        self._on_stale = on_stale
        self._on_lobby = on_lobby
        self._server_id = secrets.token_hex(8)
        self._watches: dict[str, set[Watch]] = {}
        self._inboxes: dict[str, set[InboxWatch]] = {}  # by player
        self._shared: set[SharedWatch] = set()
        self._sockets: Counter[str] = Counter()
        self._elsewhere = Elsewhere()

    def announce(self, game: Game) -> None:
        """A change that this server has committed."""
        self.deliver(game)
        self._bus.publish(["game", game.id, *player_ids(game)])
        if game.kind == Kind.ANYONE and (game.reason or is_unplayed(game)):
            self._on_lobby()
            self._bus.publish(["lobby"])

    def deliver(self, game: Game) -> None:
        is_new_table = False
        for watch in self._watches.get(game.id, ()):
            is_new_table |= not (watch.game and watch.game.deck)
            watch.offer(game)
        if is_new_table:
            self._show_presence([game.id])
        for player_id in player_ids(game):
            for inbox in self._inboxes.get(player_id, ()):
                inbox.offer(game)

    def touch(self, player_id: str) -> None:
        """A change to the player's inbox that this server has committed."""
        message: Message = ["inbox", player_id]
        self.hear(message)
        self._bus.publish(message)

    def call(self, player_id: str, call: Call) -> None:
        for inbox in self._inboxes.get(player_id, ()):
            inbox.tell(call)

    def wake_inboxes(self) -> None:
        for inbox in chain(*self._inboxes.values()):
            inbox.wake()

    def say(self, game_id: str, phrase: Phrase) -> None:
        message: Message = ["phrase", game_id, *phrase]
        self.hear(message)
        self._bus.publish(message)

    def hear(self, message: Message) -> None:
        """A message from another server."""
        match message:
            case ["game", game_id, *seated]:
                if game_id in self._watches or not self._inboxes.keys().isdisjoint(seated):
                    self._on_stale(game_id)
            case ["inbox", player_id]:
                for inbox in self._inboxes.get(player_id, ()):
                    inbox.mark_stale()
            case ["lobby"]:
                self._on_lobby()
            case ["phrase", game_id, seat, phrase]:
                for watch in self._watches.get(game_id, ()):
                    watch.tell(Phrase(seat, phrase))
            case ["table", server_id, game_id, present]:
                self._elsewhere.change(server_id, game_id, present)
                self._show_presence([game_id])
            case ["roll", server_id, tables]:
                self._show_presence(self._elsewhere.replace(server_id, tables))

    def call_roll(self) -> None:
        if self._bus.is_shared:
            tables = {game_id: self._players_here(game_id) for game_id in self._watches}
            self._bus.publish(["roll", self._server_id, tables])
            self._show_presence(self._elsewhere.drop_silent())

    @contextmanager
    def watching(self, game_id: str, watch: Watch) -> Iterator[None]:
        with self.socket_of(watch.player_id):
            self._watches.setdefault(game_id, set()).add(watch)
            self._announce_presence(game_id)
            try:
                yield
            finally:
                self._watches[game_id].remove(watch)
                if not self._watches[game_id]:
                    del self._watches[game_id]
                self._announce_presence(game_id)

    @contextmanager
    def following(self, inbox: InboxWatch) -> Iterator[None]:
        with self.socket_of(inbox.player_id):
            theirs = self._inboxes.setdefault(inbox.player_id, set())
            theirs.add(inbox)
            try:
                yield
            finally:
                theirs.remove(inbox)
                if not theirs:
                    del self._inboxes[inbox.player_id]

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
        return list(self._watches)

    def token_digests(self, game_ids: Iterable[str]) -> set[str]:
        return {watch.token_digest for each in game_ids for watch in self._watches.get(each, ())}

    def shared_digests(self) -> list[str]:
        return list({watch.token_digest for watch in self._shared})

    def is_behind(self, game_id: str, stamp: Stamp) -> bool:
        return any(
            (game := watch.game) and (game.version, game.due_ms, game.rematch_id) != stamp
            for watch in self._watches.get(game_id, ())
        )

    def inbox_owners(self) -> list[str]:
        return list(self._inboxes)

    def inbox_digests(self, owners: Iterable[str]) -> set[str]:
        return {inbox.token_digest for each in owners for inbox in self._inboxes.get(each, ())}

    def compare_inboxes(self, player_id: str, stamp: InboxStamp) -> None:
        for inbox in self._inboxes.get(player_id, ()):
            inbox.compare(stamp)

    def note_heard(self, player_id: str) -> None:
        for inbox in self._inboxes.get(player_id, ()):
            inbox.heard = time.monotonic()

    def last_heard(self, player_id: str) -> float | None:
        """None if they have no inbox socket on this server."""
        return max((inbox.heard for inbox in self._inboxes.get(player_id, ())), default=None)

    def sign_out(self, token_digests: set[str]) -> None:
        if token_digests:
            readers: Iterable[Watch | InboxWatch | SharedWatch]
            readers = chain(*self._watches.values(), *self._inboxes.values(), self._shared)
            for reader in readers:
                if reader.token_digest in token_digests:
                    reader.sign_out()

    def _players_here(self, game_id: str) -> list[str]:
        return sorted({watch.player_id for watch in self._watches.get(game_id, ())})

    def _announce_presence(self, game_id: str) -> None:
        self._show_presence([game_id])
        self._bus.publish(["table", self._server_id, game_id, self._players_here(game_id)])

    def _show_presence(self, game_ids: Iterable[str]) -> None:
        for game_id in game_ids:
            if game_id in self._watches:
                present = self._elsewhere.at(game_id).union(self._players_here(game_id))
                for watch in self._watches[game_id]:
                    watch.see(present)
