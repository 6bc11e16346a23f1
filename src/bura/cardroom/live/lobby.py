"""The lobby: open offers and games to watch, read once for all who look at it."""

from typing import NamedTuple

from bura import fair
from bura.cardroom.games.clocks import PAGE_TURN_MS
from bura.cardroom.games.deals import read_rules
from bura.cardroom.games.game import creator_of, empty_seats, secret_of
from bura.cardroom.games.views import Person, person_at, players_of
from bura.cardroom.transaction import Transaction
from bura.rules import Rules
from bura.store import accounts, games, offers
from bura.store.games import Game
from bura.wallet import Amount

MOST_OFFERS = 50
MOST_GAMES = 10
LONGEST_GAP_SECONDS = 3  # between two readings, since news from other servers may be lost


class Offer(NamedTuple):
    id: str
    stake: Amount
    rules: Rules
    commitment: str
    creator: Person
    rating: int | None
    empty_seats: int


class OnShow(NamedTuple):
    id: str
    stake: Amount
    rules: Rules
    players: tuple[Person, ...]


class Lobby(NamedTuple):
    """Newest first."""

    offers: tuple[Offer, ...]
    games: tuple[OnShow, ...]


def listing(tx: Transaction) -> Lobby:
    listed = offers.in_lobby(tx.connection, tx.now_ms - PAGE_TURN_MS, MOST_OFFERS)
    return Lobby(
        tuple(_offer(tx, game) for game in listed),
        tuple(
            OnShow(game.id, Amount(game.stake), read_rules(game.rules), players_of(game))
            for game in games.on_show(tx.connection, MOST_GAMES)
        ),
    )


def _offer(tx: Transaction, game: Game) -> Offer:
    creator = creator_of(game)
    account = accounts.get(tx.connection, creator.player_id or "") if creator.name else None
    commitment = fair.commitment(secret_of(game))
    rating, rules = account.rating if account else None, read_rules(game.rules)
    empty = len(empty_seats(game))
    return Offer(game.id, Amount(game.stake), rules, commitment, person_at(creator), rating, empty)
