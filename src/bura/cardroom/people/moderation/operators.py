"""Who may act, and upon whom. In every act, an `operator_id` of None is the command line."""

from bura.cardroom.people import names, tokens
from bura.cardroom.people.moderation import is_operator, log
from bura.cardroom.refusal import Refusal
from bura.cardroom.transaction import Transaction
from bura.store import accounts, moderation, players, resets
from bura.store.accounts import Account


def require(tx: Transaction, token: str) -> str:
    """The id of the operator whose session this is. An API token will not do: programs leak."""
    player_id = tokens.session_owner(tx, token)
    if not is_operator(tx, player_id):
        raise Refusal("needs_operator")
    return player_id


def add(tx: Transaction, name: str) -> str:
    """Only the command line does this. Returns the account's name."""
    account = lock_subject(tx, None, name)
    if moderation.is_banned(tx.connection, account.player_id):
        raise Refusal("player_banned")
    if not is_operator(tx, account.player_id):
        moderation.add_operator(tx.connection, account.player_id)
        resets.remove_for(tx.connection, account.player_id)  # another operator may hold it
        log(tx, None, "add_operator", account.player_id)
    return account.name


def remove(tx: Transaction, name: str) -> str:
    account = lock_subject(tx, None, name)
    if not dismiss(tx, account.player_id):
        raise Refusal("not_an_operator")
    log(tx, None, "remove_operator", account.player_id)
    return account.name


def dismiss(tx: Transaction, player_id: str) -> bool:
    """Returns whether they were an operator. The links that they made stop working."""
    resets.remove_made_by(tx.connection, player_id)
    return moderation.remove_operator(tx.connection, player_id)


def find_subject(tx: Transaction, name: str) -> Account:
    """By a former name too, which a report or an old tab may still show."""
    account = names.holder(tx, name)
    if account is None:
        raise Refusal("no_such_player")
    return account


def lock_subject(tx: Transaction, operator_id: str | None, name: str) -> Account:
    """The account to act upon."""
    player_id = find_subject(tx, name).player_id
    players.lock(tx.connection, player_id)
    account = accounts.get(tx.connection, player_id)
    if account is None:
        raise Refusal("no_such_player")
    require_unprotected(tx, operator_id, player_id)
    return account


def require_unprotected(tx: Transaction, operator_id: str | None, player_id: str) -> None:
    """No operator can take another's account over, or lock them out."""
    if operator_id and is_operator(tx, player_id):
        raise Refusal("operator_protected")
