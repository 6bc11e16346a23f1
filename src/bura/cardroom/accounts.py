"""Accounts: a name and a password on top of a guest, and the ways back in.

Hashing is slow, so it happens outside any transaction, and each write checks that the credentials
it saw are still the account's.
"""

import hmac
import secrets
from typing import NamedTuple

from bura.cardroom import names, personal_data, tokens
from bura.cardroom.dealer import PLAIN_LETTERS
from bura.cardroom.refusal import Refusal
from bura.cardroom.room import Cardroom
from bura.cardroom.transaction import Transaction
from bura.rules.text import fold
from bura.store import accounts, locks, players
from bura.store.accounts import Account

_CODE_GROUPS, _CODE_GROUP_LENGTH = 5, 4  # 100 bits, so a fast hash is enough


class NewAccount(NamedTuple):
    name: str
    recovery_code: str


class Recovery(NamedTuple):
    token: str
    recovery_code: str


async def register(
    room: Cardroom, token: str, name: str, password: str, is_bot: bool
) -> NewAccount:
    """Give the token's guest a name. Their money and their games stay theirs."""
    name, code = names.clean(name), _new_code()
    key, hashed = names.key_of(name), await room.passwords.hash(password)

    def command(tx: Transaction) -> None:
        player_id = tokens.session_owner(tx, token)
        players.lock(tx.connection, player_id)
        if accounts.get(tx.connection, player_id):
            raise Refusal("has_account")
        locks.take(tx.connection, f"name {key}")
        if accounts.named(tx.connection, key):
            raise Refusal("name_taken")
        account = Account(player_id, name, key, hashed, _code_digest(code), is_bot, tx.now_ms)
        accounts.add(tx.connection, account)

    await room.write(command)
    return NewAccount(name, code)


async def sign_in(room: Cardroom, name: str, password: str) -> str:
    """A new session's token."""
    account = await room.read(lambda tx: accounts.named(tx.connection, names.key_of(name)))
    if account is None:
        raise Refusal("wrong_password")
    await room.passwords.check(account.password_hash, password)
    return await room.write(lambda tx: tokens.open_session(tx, _still(tx, account)))


async def change_password(room: Cardroom, token: str, password: str, new_password: str) -> None:
    """Every other session ends."""
    account = await _proven_account(room, token, password)
    hashed = await room.passwords.hash(new_password)

    def command(tx: Transaction) -> None:
        accounts.change(tx.connection, _still(tx, account), password_hash=hashed)
        tokens.end_other_sessions(tx, account.player_id, token)

    await room.write(command)


async def renew_code(room: Cardroom, token: str, password: str) -> str:
    """A recovery code in place of one that was lost, or never seen."""
    account, code = await _proven_account(room, token, password), _new_code()
    digest = _code_digest(code)
    await room.write(
        lambda tx: accounts.change(tx.connection, _still(tx, account), recovery_digest=digest)
    )
    return code


async def recover(room: Cardroom, name: str, code: str, password: str) -> Recovery:
    """Set a new password with the recovery code. Every token ends, and the code is replaced."""
    account = await room.read(lambda tx: accounts.named(tx.connection, names.key_of(name)))
    if account is None or not hmac.compare_digest(account.recovery_digest, _code_digest(code)):
        raise Refusal("wrong_recovery_code")
    hashed, new_code = await room.passwords.hash(password), _new_code()

    def command(tx: Transaction) -> str:
        player_id, digest = _still(tx, account), _code_digest(new_code)
        accounts.change(tx.connection, player_id, password_hash=hashed, recovery_digest=digest)
        tokens.revoke_all(tx, player_id)
        return tokens.open_session(tx, player_id)

    return Recovery(await room.write(command), new_code)


async def delete(room: Cardroom, token: str, password: str) -> None:
    """Erase the token's player. A guest needs no password."""
    if account := await _account_of(room, token):
        await room.passwords.check(account.password_hash, password)
    await room.write(lambda tx: personal_data.erase(tx, tokens.session_owner(tx, token)))


async def _account_of(room: Cardroom, token: str) -> Account | None:
    return await room.read(lambda tx: accounts.get(tx.connection, tokens.session_owner(tx, token)))


async def _proven_account(room: Cardroom, token: str, password: str) -> Account:
    account = await _account_of(room, token)
    if account is None:
        raise Refusal("needs_account")
    await room.passwords.check(account.password_hash, password)
    return account


def _still(tx: Transaction, seen: Account) -> str:
    players.lock(tx.connection, seen.player_id)
    account = accounts.get(tx.connection, seen.player_id)
    credentials = account and (account.password_hash, account.recovery_digest)
    if credentials != (seen.password_hash, seen.recovery_digest):
        raise Refusal("wrong_password")
    return seen.player_id


def _new_code() -> str:
    return "-".join(
        "".join(secrets.choice(PLAIN_LETTERS) for _ in range(_CODE_GROUP_LENGTH))
        for _ in range(_CODE_GROUPS)
    )


def _code_digest(typed: str) -> str:
    return tokens.digest_of("".join(filter(str.isalnum, fold(typed))))
