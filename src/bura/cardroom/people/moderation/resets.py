"""Links that set a new password, for a player who has lost their recovery code too.

Whoever holds one can become the account, and so could an operator. That must never show them a
hand, so a link works only while the account has no running game.
"""

import secrets

from bura.cardroom.people import tokens
from bura.cardroom.people.moderation import log, operators
from bura.cardroom.refusal import Refusal
from bura.cardroom.transaction import Transaction
from bura.store import accounts, moderation, resets
from bura.store.accounts import Account
from bura.store.resets import Reset

LIFE_HOURS = 24


def make_link(tx: Transaction, operator_id: str | None, name: str) -> str:
    """Its path, which is shown only now. The account's earlier link stops working."""
    account = operators.lock_subject(tx, operator_id, name)
    player_id, secret = account.player_id, secrets.token_hex(16)
    if moderation.is_banned(tx.connection, player_id):
        raise Refusal("player_banned")
    digest, expires_ms = tokens.digest_of(secret), tx.now_ms + LIFE_HOURS * 60 * 60 * 1000
    resets.put(
        tx.connection, Reset(player_id, digest, operator_id, account.password_hash, expires_ms)
    )
    log(tx, operator_id, "make_reset", player_id)
    # Browsers send no fragment, so no log has the secret, and no preview of the link.
    return f"/reset#{secret}"


def check(tx: Transaction, secret: str) -> str:
    """The name of the account whose password the link would set."""
    account = account_for(tx, secret)
    require_usable(tx, account)
    return account.name


def account_for(tx: Transaction, secret: str) -> Account:
    """Of a spent link too, which a repeated request carries."""
    reset = resets.with_digest(tx.connection, tokens.digest_of(secret))
    is_fresh = reset and tx.now_ms < reset.expires_ms
    account = accounts.get(tx.connection, reset.player_id) if reset and is_fresh else None
    if account is None:
        raise Refusal("bad_reset_link")
    return account


def is_unspent(tx: Transaction, account: Account) -> bool:
    reset = resets.of_player(tx.connection, account.player_id)
    return reset is not None and reset.password_hash == account.password_hash


def require_usable(tx: Transaction, account: Account) -> None:
    """Every deal locks its players, so under the player's lock none can slip past this."""
    if not is_unspent(tx, account):
        raise Refusal("bad_reset_link")
    if moderation.is_banned(tx.connection, account.player_id):
        raise Refusal("banned")
    if moderation.count_running(tx.connection, account.player_id):
        raise Refusal("game_running")


def note_use(tx: Transaction, account: Account) -> None:
    """In the name of whoever made the link."""
    reset = resets.of_player(tx.connection, account.player_id)
    log(tx, reset.operator_id if reset else None, "use_reset", account.player_id)
