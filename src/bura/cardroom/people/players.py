"""Guests, their play money, and the secret of their next game."""

from dataclasses import dataclass

from bura import fair
from bura.cardroom.people import bot_accounts, tokens
from bura.cardroom.people.ratings.boards import rating_in
from bura.cardroom.refusal import Refusal
from bura.cardroom.transaction import Transaction
from bura.rules.house import STANDARD
from bura.store import accounts, games, guests, ledger, players, stakes
from bura.store.games import Game
from bura.store.players import Player
from bura.wallet import LEAST_STAKE, Amount, transfers
from bura.wallet.amount import NOTHING

MOST_RELEASES = 20  # how often one player may leave one table

_MOST_LISTED = 20
_MOST_REFILLS_LISTED = 10_000  # a query takes only so many values


@dataclass(frozen=True, slots=True)
class Profile:
    id: str
    balance: Amount  # free to stake
    held: Amount
    commitment: str  # to the secret of the next game that they create
    can_refill: bool
    unfinished: tuple[str, ...]  # the ids of their newest running games and open offers
    challenges: tuple[str, ...]  # the ids of open offers that are meant for them, oldest first
    name: str | None  # None for a guest
    is_bot: bool
    rating: int | None  # in `standard`
    is_provisional: bool
    plays: tuple[str, ...] | None  # the rules that a bot account may be challenged to


def admit_guest(tx: Transaction) -> str:
    """Make a player, with their first play money. Returns their token."""
    player_id = tx.runtime.new_id()
    players.add(tx.connection, player_id, tx.runtime.new_secret(), tx.now_ms)
    ledger.post(tx.connection, transfers.grant(player_id, 0), tx.now_ms)
    return tokens.open_first_session(tx, player_id)


def profile(tx: Transaction, player_id: str) -> Profile:
    return profile_with_games(tx, player_id, _MOST_LISTED)[0]


def profile_with_games(tx: Transaction, player_id: str, most: int) -> tuple[Profile, list[Game]]:
    """With the `most` newest of the offers that invite them, and then as many of their own."""
    own = stakes.unfinished(tx.connection, player_id, most)
    inviting = games.inviting(tx.connection, player_id, most, newest_first=True)
    oldest = games.inviting(tx.connection, player_id, _MOST_LISTED) if inviting else []
    player = players.get(tx.connection, player_id)
    account = accounts.get(tx.connection, player_id)
    rating = rating_in(tx, player_id, STANDARD) if account and account.rated_games else None
    found = Profile(
        id=player_id,
        balance=Amount(player.balance),
        held=Amount(player.held),
        commitment=_commitment(player.next_secret),
        can_refill=_can_refill(player),
        unfinished=tuple(game.id for game in own[:_MOST_LISTED]),
        challenges=tuple(game.id for game in oldest),
        name=account.name if account else None,
        is_bot=bool(account and account.is_bot),
        rating=rating.value if rating else None,
        is_provisional=bool(rating and rating.is_provisional),
        plays=bot_accounts.plays(account),
    )
    return found, [*inviting, *own]


def refill(tx: Transaction, player_id: str) -> Profile:
    player = tokens.lock_caller(tx, player_id)
    if not _can_refill(player):
        raise Refusal("refill_not_needed", least=LEAST_STAKE)
    ledger.post(tx.connection, transfers.grant(player_id, player.grants), tx.now_ms)
    tx.touched.append(player_id)
    return profile(tx, player_id)


def refill_times(tx: Transaction, player_id: str) -> list[int]:
    """Latest first."""
    grants = players.get(tx.connection, player_id).grants
    numbers = range(max(1, grants - _MOST_REFILLS_LISTED), grants)
    ids = [transfers.grant(player_id, number).id for number in numbers]
    return ledger.times_of(tx.connection, player_id, ids)


def take_secret(tx: Transaction, player_id: str, commitment: str | None) -> str:
    """The secret that the player was promised. It serves one game, so they get another."""
    player = tokens.lock_caller(tx, player_id)
    check_commitment(commitment, player.next_secret)
    players.set_next_secret(tx.connection, player_id, tx.runtime.new_secret())
    return player.next_secret


def check_commitment(seen: str | None, secret: str) -> None:
    if seen is not None and seen.strip().lower() != _commitment(secret):
        raise Refusal("stale_commitment")


def require_balance(tx: Transaction, player_id: str, stake: Amount) -> None:
    balance = Amount(tokens.lock_caller(tx, player_id).balance)
    if stake > balance:
        raise Refusal("insufficient_balance", balance=balance)


def hold_stake(
    tx: Transaction, player_id: str, game_id: str, stake: Amount, releases: int = 0
) -> None:
    """Put the player's stake out of reach until the game is settled, or they leave it."""
    if releases >= MOST_RELEASES:
        raise Refusal("too_many_returns", count=MOST_RELEASES)
    require_balance(tx, player_id, stake)
    ledger.post(tx.connection, transfers.hold(game_id, player_id, stake, releases), tx.now_ms)
    stakes.add(tx.connection, player_id, game_id)


def release_stake(
    tx: Transaction, player_id: str, game_id: str, stake: Amount, releases: int
) -> None:
    ledger.post(tx.connection, transfers.release(game_id, player_id, stake, releases), tx.now_ms)
    stakes.remove(tx.connection, player_id, game_id)
    guests.keep(tx.connection, player_id)  # no seat names them now, but the ledger does


def count_releases(tx: Transaction, player_id: str, game_id: str) -> int:
    ids = [transfers.release(game_id, player_id, NOTHING, n).id for n in range(MOST_RELEASES)]
    return ledger.count_transfers(tx.connection, ids)


def _can_refill(player: Player) -> bool:
    return Amount(player.balance + player.held) < LEAST_STAKE


def _commitment(secret: str) -> str:
    return fair.commitment(bytes.fromhex(secret))
