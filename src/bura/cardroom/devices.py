"""Devices that an account's owner has used, so that a stranger's guesses cannot lock them out.

A device holds a mark, signed with the account's own secret. It opens nothing: it only gives its
holder a count of wrong passwords of their own.
"""

import hmac
import secrets

from bura.cardroom import names, tokens
from bura.cardroom.transaction import Transaction
from bura.store import accounts

MOST_MARKS = 5  # a family may share a phone


def trust(tx: Transaction, token: str, marks: list[str]) -> list[str]:
    """The device's marks, with one for the token's account first."""
    player_id = tokens.session_owner(tx, token)
    tokens.lock_caller(tx, player_id)
    account = accounts.get(tx.connection, player_id)
    if account is None:
        return marks
    secret = account.device_secret or secrets.token_hex(16)
    if account.device_secret is None:
        accounts.change(tx.connection, player_id, device_secret=secret)
    mark = _signed_by(secret, marks) or _sign(secret, secrets.token_hex(8))
    return [mark, *(each for each in marks if each != mark)][:MOST_MARKS]


def recognise(tx: Transaction, name: str, token: str | None, marks: list[str]) -> str | None:
    """A name for this device, if that account is signed in on it or has been."""
    account = accounts.named(tx.connection, names.key_of(name))
    if account is None:
        return None
    if token and tokens.identify(tx, token) == account.player_id:
        return account.player_id
    return account.device_secret and _signed_by(account.device_secret, marks)


def _signed_by(secret: str, marks: list[str]) -> str | None:
    for mark in marks:
        if hmac.compare_digest(mark.encode(), _sign(secret, mark.partition("-")[0]).encode()):
            return mark
    return None


def _sign(secret: str, nonce: str) -> str:
    return f"{nonce}-{hmac.new(secret.encode(), nonce.encode(), 'sha256').hexdigest()[:32]}"
