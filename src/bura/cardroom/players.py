"""Guests, their tokens and their play money."""

import hashlib
import secrets
from dataclasses import dataclass

from bura import fair
from bura.cardroom.refusal import Refusal
from bura.cardroom.transaction import Transaction
from bura.store import games, ledger, players
from bura.store.players import Player
from bura.wallet import LEAST_STAKE, Amount, transfers

_MOST_UNFINISHED_LISTED = 20


@dataclass(frozen=True, slots=True)
class Profile:
    balance: Amount  # free to stake
    held: Amount
    commitment: str  # to the secret of the next game that they create
    can_refill: bool
    unfinished: tuple[str, ...]  # the ids of their newest unfinished games


def admit_guest(tx: Transaction) -> str:
    """Make a player, with their first play money. Returns their token."""
    player_id, token = tx.dealer.new_id(), secrets.token_urlsafe(32)
    players.add(tx.connection, player_id, tx.dealer.new_secret(), tx.now_ms)
    players.add_token(tx.connection, _digest(token), player_id, tx.now_ms)
    ledger.post(tx.connection, transfers.grant(player_id, 0), tx.now_ms)
    return token


def identify(tx: Transaction, token: str) -> str | None:
    """The id of the player whom the token stands for."""
    return players.token_owner(tx.connection, _digest(token))


def profile(tx: Transaction, player_id: str) -> Profile:
    player = players.get(tx.connection, player_id)
    unfinished = games.unfinished(tx.connection, player_id, _MOST_UNFINISHED_LISTED)
    return Profile(
        balance=Amount(player.balance),
        held=Amount(player.held),
        commitment=_commitment(player),
        can_refill=_can_refill(player),
        unfinished=tuple(game.id for game in unfinished),
    )


def refill(tx: Transaction, player_id: str) -> Profile:
    player = players.lock(tx.connection, player_id)
    if not _can_refill(player):
        raise Refusal("refill_not_needed", least=LEAST_STAKE)
    ledger.post(tx.connection, transfers.grant(player_id, player.grants), tx.now_ms)
    return profile(tx, player_id)


def take_secret(tx: Transaction, player_id: str, commitment: str | None) -> str:
    """The secret that the player was promised. It serves one game, so they get another."""
    player = players.lock(tx.connection, player_id)
    if commitment is not None and commitment.strip().lower() != _commitment(player):
        raise Refusal("stale_commitment")
    players.set_next_secret(tx.connection, player_id, tx.dealer.new_secret())
    return player.next_secret


def hold_stake(tx: Transaction, player_id: str, game_id: str, stake: Amount) -> None:
    """Seat the player at the game, and put their stake out of reach until it is settled."""
    balance = Amount(players.lock(tx.connection, player_id).balance)
    if stake > balance:
        raise Refusal("insufficient_balance", balance=balance)
    ledger.post(tx.connection, transfers.hold(game_id, player_id, stake), tx.now_ms)
    games.add_seat(tx.connection, player_id, game_id)


def _can_refill(player: Player) -> bool:
    return Amount(player.balance + player.held) < LEAST_STAKE


def _commitment(player: Player) -> str:
    return fair.commitment(bytes.fromhex(player.next_secret))


def _digest(token: str) -> str:
    # Only digests are stored, so a copy of the database lets nobody sign in.
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
