"""Devices that an account's owner has used, so that a stranger's guesses cannot lock them out.

Each holds the account's mark. That opens nothing: it only puts their wrong passwords on the owner's
own count, apart from the count of strangers.
"""

import hmac
import secrets

from bura.cardroom.people import names, tokens
from bura.cardroom.transaction import Transaction
from bura.store import accounts

MOST_MARKS = 5  # a family may share a phone


def trust(tx: Transaction, token: str, marks: list[str]) -> list[str]:
    """The device's marks, with that of the token's account first."""
    player_id = tokens.lock_caller(tx, tokens.session_owner(tx, token)).id
    account = accounts.get(tx.connection, player_id)
    if account is None:
        return marks
    mark = account.device_mark or secrets.token_hex(16)
    if account.device_mark is None:
        accounts.change(tx.connection, player_id, device_mark=mark)
    return [mark, *(each for each in marks if each != mark)][:MOST_MARKS]


def recognise(tx: Transaction, name: str, token: str | None, marks: list[str]) -> str | None:
    """The account's id, if it is signed in on this device or has been."""
    account = names.holder(tx, name)
    if account is None:
        return None
    is_marked = any(hmac.compare_digest(mark, account.device_mark or "") for mark in marks)
    is_signed_in = token and tokens.identify(tx, token) == account.player_id
    return account.player_id if is_marked or is_signed_in else None
