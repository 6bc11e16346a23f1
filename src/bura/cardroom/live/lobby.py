"""The lobby: open offers, who is online, and games to watch, read once for all who look at it."""

from typing import NamedTuple

from bura import fair
from bura.cardroom.games.clocks import PAGE_TURN_MS
from bura.cardroom.games.deals import read_rules
from bura.cardroom.games.game import creator_of, empty_seats, secret_of
from bura.cardroom.games.views import Person, person_at, players_of
from bura.cardroom.people.ratings import Rating, rating_in
from bura.cardroom.transaction import Transaction
from bura.rules import Rules
from bura.store import games, offers, online
from bura.store.games import Game
from bura.wallet import Amount

MOST_OFFERS = 50
MOST_GAMES = 10
MOST_PEOPLE = 60
MOST_BOTS = 20
LONGEST_GAP_SECONDS = 3  # between two readings, since news from other servers may be lost

_AT_TABLE_MS = 120_000  # after a move; a game with no clock may stand still for days


class Offer(NamedTuple):
    id: str
    stake: Amount
    rules: Rules
    commitment: str
    creator: Person
    rating: Rating | None  # in the game on offer
    empty_seats: int


class OnShow(NamedTuple):
    id: str
    stake: Amount
    rules: Rules
    players: tuple[Person, ...]


class Member(NamedTuple):
    person: Person
    rating: Rating | None  # in the default game
    is_playing: bool


class Company(NamedTuple):
    """Who is online. Those who hide are not counted."""

    members: tuple[Member, ...]  # people and then bots, by name; of a crowd, those who came last
    unlisted: int  # the other accounts
    guests: int


class Lobby(NamedTuple):
    offers: tuple[Offer, ...]  # newest first
    games: tuple[OnShow, ...]
    online: Company

    def __hash__(self) -> int:
        """Of a part alone, since every socket looks the encoded lobby up by it."""
        return hash(self.offers[:1])


def listing(tx: Transaction) -> Lobby:
    listed = offers.in_lobby(tx.connection, tx.now_ms - PAGE_TURN_MS, MOST_OFFERS)
    return Lobby(
        tuple(_offer(tx, game) for game in listed),
        tuple(
            OnShow(game.id, Amount(game.stake), read_rules(game.rules), players_of(game))
            for game in games.on_show(tx.connection, MOST_GAMES)
        ),
        _company(tx),
    )


def _offer(tx: Transaction, game: Game) -> Offer:
    creator = creator_of(game)
    commitment, rules = fair.commitment(secret_of(game)), read_rules(game.rules)
    rating = rating_in(tx, creator.player_id or "", rules) if creator.name else None
    empty = len(empty_seats(game))
    return Offer(game.id, Amount(game.stake), rules, commitment, person_at(creator), rating, empty)


def _company(tx: Transaction) -> Company:
    accounts, guests = online.count(tx.connection, tx.now_ms)
    members = (*_members(tx, MOST_PEOPLE, are_bots=False), *_members(tx, MOST_BOTS, are_bots=True))
    return Company(members, max(0, accounts - len(members)), guests)


def _members(tx: Transaction, most: int, *, are_bots: bool) -> list[Member]:
    since_ms = tx.now_ms - _AT_TABLE_MS
    listed = online.newest(
        tx.connection, tx.now_ms, most, are_bots=are_bots, moved_since_ms=since_ms
    )
    return [
        Member(Person(each.name, are_bots), rating_in(tx, each.player_id, Rules()), each.is_playing)
        for each in sorted(listed, key=lambda each: each.name.casefold())
    ]
