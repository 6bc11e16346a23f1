"""A player's inbox: their money, and the games and offers that wait for them."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from bura.cardroom.games.clocks import has_clock
from bura.cardroom.games.deals import match_of, read_rules
from bura.cardroom.games.game import Kind, Status, creator_of, empty_seats, is_unplayed, seat_of
from bura.cardroom.games.views import Person, Role, person_at, role_of
from bura.cardroom.people import players
from bura.cardroom.people.moderation.settings import Notice
from bura.cardroom.people.players import Profile
from bura.cardroom.refusal import Refusal
from bura.cardroom.transaction import Transaction
from bura.rules import Rules
from bura.store.games import Game
from bura.store.inboxes import InboxStamp
from bura.wallet import Amount

_MOST_LISTED = 100  # of their own, and of those that invite them


class Item(NamedTuple):
    """A game or an offer, without its cards."""

    id: str
    version: int
    kind: str
    status: str
    role: Role
    stake: Amount
    rules: Rules
    opponent: Person | None  # the creator, or for them the first other who has a seat
    empty_seats: int
    has_just_begun: bool
    rematch_of: str | None
    tournament: str | None
    has_clock: bool
    is_your_turn: bool
    seat: int | None
    score: tuple[int, ...] | None  # by side
    due_ms: int | None


class Inbox(NamedTuple):
    profile: Profile
    items: tuple[Item, ...]  # only those between people
    notice: Notice | None  # the operators', to everybody


class RollCall(NamedTuple):
    """The site asks whether the player is still there."""


class Rival(NamedTuple):
    """Somebody else waits on the same terms as this offer of the player's."""

    game: str


Call = RollCall | Rival
Snapshot = tuple[Profile, list[Game]]
_Progress = dict[str, tuple[int, int | None]]  # each game's version and deadline


def snapshot(tx: Transaction, player_id: str) -> Snapshot:
    return players.profile_with_games(tx, player_id, _MOST_LISTED)


class InboxWatch:
    """One reader's inbox. A move updates it in memory, and anything else has it read again."""

    def __init__(self, player_id: str, token_digest: str) -> None:
        self.player_id = player_id
        self.token_digest = token_digest
        self._profile: Profile | None = None  # None until it has been read again
        self._games: dict[str, Game] = {}
        self._stamp: InboxStamp | None = None
        self._shown: Inbox | None = None
        self._calls: dict[type[Call], Call] = {}  # only the latest of a kind, so it is bounded
        self._table: str | None = None  # the game that its page follows on a socket of its own
        self._is_stale = True
        self._is_signed_out = False
        self._arrived = asyncio.Event()

    def offer(self, game: Game) -> None:
        known = self._games.get(game.id)
        if not (known and known.status == game.status == Status.PLAYING):
            self.mark_stale()
        elif game.version > known.version:
            self._games[game.id] = game
            if self._shows_moves_of(game):
                self._arrived.set()

    def sit_at(self, game_id: str | None) -> None:
        """Moves in that game are not told, until the page leaves it."""
        if game_id != self._table:
            if self._table in self._games:
                self.mark_stale()
            self._table = game_id
            self.wake()

    def wake(self) -> None:
        self._arrived.set()

    def mark_stale(self) -> None:
        self._is_stale = True
        self._arrived.set()

    def compare(self, stamp: InboxStamp) -> None:
        stamp = stamp._replace(games=self._without_untold(stamp.games))
        # An inbox too long to be listed whole never matches, so only a new stamp is compared.
        me, is_new, self._stamp = self._profile, stamp != self._stamp, stamp
        known = {game.id: (game.version, game.due_ms) for game in self._games.values()}
        mine = me and (
            me.balance.hundredths,
            me.held.hundredths,
            me.name,
            self._without_untold(known),
        )
        if is_new and stamp != mine:
            self.mark_stale()

    def tell(self, call: Call) -> None:
        self._calls[type(call)] = call
        self._arrived.set()

    def sign_out(self) -> None:
        self._is_signed_out = True
        self._arrived.set()

    async def next(
        self,
        read: Callable[[], Awaitable[Snapshot]],
        notice: Callable[[], Notice | None],
        hear_games: Callable[[set[str]], None],
    ) -> Inbox | Call:
        while not self._is_signed_out:
            self._arrived.clear()
            if self._is_stale or self._profile is None:
                # With no games known, any that changes during the read marks it stale again.
                self._is_stale, self._profile, self._games = False, None, {}
                self._profile, found = await read()
                self._games = {game.id: game for game in found}
            hear_games({id_ for id_, game in self._games.items() if self._shows_moves_of(game)})
            listed = (game for game in self._games.values() if game.kind != Kind.COMPUTER)
            items = (_item(game, self.player_id) for game in listed)
            if (inbox := Inbox(self._profile, tuple(items), notice())) != self._shown:
                self._shown = inbox
                return inbox
            if self._calls:
                return self._calls.popitem()[1]
            await self._arrived.wait()
        raise Refusal("not_signed_in")

    def _shows_moves_of(self, game: Game) -> bool:
        return (
            game.status == Status.PLAYING and game.kind != Kind.COMPUTER and game.id != self._table
        )

    def _without_untold(self, progress: _Progress) -> _Progress:
        """Of a running game whose moves are not told, only that it is there."""
        running = (game for game in self._games.values() if game.status == Status.PLAYING)
        untold = {game.id for game in running if not self._shows_moves_of(game)}
        return {id_: (0, None) if id_ in untold else it for id_, it in progress.items()}


def _item(game: Game, player_id: str) -> Item:
    role, creator = role_of(game, player_id), creator_of(game)
    others = (person_at(seat) for seat in game.seats if not seat.is_creator)
    seat, match = seat_of(game, player_id), match_of(game) if game.deck else None
    return Item(
        id=game.id,
        version=game.version,
        kind=game.kind,
        status=game.status,
        role=role,
        stake=Amount(game.stake),
        rules=read_rules(game.rules),
        opponent=next(others, None) if creator.player_id == player_id else person_at(creator),
        empty_seats=len(empty_seats(game)),
        has_just_begun=match is not None and is_unplayed(game),
        rematch_of=game.rematch_of,
        tournament=game.tournament_id,
        has_clock=has_clock(game),
        is_your_turn=match is not None and match.turn == seat,
        seat=seat,
        score=match.score if match else None,
        due_ms=game.due_ms,
    )
