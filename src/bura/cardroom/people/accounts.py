"""Accounts: a name and a password on top of a guest, and the ways back in.

Hashing is slow, so it happens outside any transaction, and each write checks that the credentials
it saw are still the account's.
"""

import hmac
import secrets
from collections.abc import Callable
from typing import NamedTuple

from bura.cardroom.games import offers
from bura.cardroom.people import names, personal_data, tokens
from bura.cardroom.people.moderation import resets
from bura.cardroom.people.passwords import check_length
from bura.cardroom.refusal import Refusal
from bura.cardroom.retries import Attempt
from bura.cardroom.room import Cardroom
from bura.cardroom.runtime import PLAIN_LETTERS
from bura.cardroom.transaction import Transaction
from bura.rules.text import fold
from bura.store import accounts, locks, moderation, players
from bura.store.accounts import Account

_CODE_GROUPS, _CODE_GROUP_LENGTH = 5, 4  # 100 bits, so a fast hash is enough


class NewAccount(NamedTuple):
    name: str
    recovery_code: str


class Recovery(NamedTuple):
    token: str
    recovery_code: str


async def register(
    room: Cardroom, token: str, name: str, password: str, is_bot: bool, attempt: Attempt
) -> NewAccount:
    """Give the token's guest a name. Their money, their games and their offers stay theirs."""
    name, code = names.clean(name), _new_code()
    key = names.key_of(name)
    check_length(password)

    def is_repeat(tx: Transaction) -> bool:
        player_id = tokens.session_owner(tx, token)
        if accounts.get(tx.connection, player_id):
            if attempt.earlier(tx, player_id) == key:
                return True
            raise Refusal("has_account")
        if names.holder(tx, name):
            raise Refusal("name_taken")
        return False

    def create(tx: Transaction, hashed: str) -> bool:
        player_id = tokens.lock_caller(tx, tokens.session_owner(tx, token)).id
        locks.take(tx.connection, f"name {key}")
        if is_repeat(tx):
            return False
        account = Account(player_id, name, key, hashed, _code_digest(code), is_bot, tx.now_ms)
        accounts.add(tx.connection, account)
        attempt.note(tx, player_id, key)
        offers.sign_open(tx, player_id)
        tx.touched.append(player_id)
        return True

    if not await room.read(is_repeat):  # asked first too, so that a taken name costs no hash
        hashed = await room.passwords.hash(password)
        if await room.write(lambda tx: create(tx, hashed)):
            return NewAccount(name, code)
    account = await _proven_account(room, token, password)
    return NewAccount(
        account.name, await room.write(lambda tx: _reissue(tx, account, attempt, key))
    )


async def sign_in(room: Cardroom, name: str, password: str) -> str:
    """A new session's token. A name that an operator has changed still signs its owner in."""
    account = await room.read(lambda tx: names.holder(tx, name))
    if account is None:
        raise Refusal("wrong_password")
    await room.passwords.check(account.password_hash, password)
    return await room.write(lambda tx: tokens.open_session(tx, _still(tx, account)))


async def change_password(
    room: Cardroom, token: str, password: str, new_password: str, attempt: Attempt
) -> None:
    """Every other session ends."""
    check_length(new_password)
    is_repeat = await room.read(lambda tx: attempt.earlier(tx, tokens.session_owner(tx, token)))
    account = await _proven_account(room, token, new_password if is_repeat else password)
    if is_repeat:
        return
    hashed = await room.passwords.hash(new_password)

    def command(tx: Transaction) -> None:
        accounts.change(tx.connection, _still(tx, account), password_hash=hashed, device_mark=None)
        tokens.end_other_sessions(tx, account.player_id, token)
        attempt.note(tx, account.player_id, "changed")

    await room.write(command)


async def renew_code(room: Cardroom, token: str, password: str) -> str:
    """A recovery code in place of one that was lost, or never seen."""
    account = await _proven_account(room, token, password)
    return await room.write(lambda tx: _replace_code(tx, account))


async def recover(
    room: Cardroom, name: str, code: str, password: str, attempt: Attempt
) -> Recovery:
    """Set a new password with the recovery code. Every token ends, and the code is replaced."""
    given = _code_digest(code)

    def find(tx: Transaction) -> Account:
        account = names.holder(tx, name)
        if account is None or not (
            hmac.compare_digest(account.recovery_digest, given)
            or hmac.compare_digest(attempt.earlier(tx, account.player_id) or "", given)
        ):
            raise Refusal("wrong_recovery_code")
        return account

    def is_unspent(tx: Transaction, account: Account) -> bool:
        return account.recovery_digest == given

    return await _let_back_in(room, find, is_unspent, password, attempt, given)


async def reset(room: Cardroom, secret: str, password: str, attempt: Attempt) -> Recovery:
    """The same with the secret of an operator's link, in place of the code."""
    given = tokens.digest_of(secret)

    def find(tx: Transaction) -> Account:
        account = resets.account_for(tx, secret)
        if attempt.earlier(tx, account.player_id) != given:
            resets.require_usable(tx, account)
        return account

    return await _let_back_in(
        room, find, resets.is_unspent, password, attempt, given, resets.note_use
    )


async def delete(room: Cardroom, token: str, password: str) -> None:
    """Erase the token's player. A guest needs no password."""
    mentioning: set[str] = set()
    if account := await _account_of(room, token):
        await room.passwords.check(account.password_hash, password)
        mentioning = await room.read(lambda tx: personal_data.mentions(tx, account))
    await room.write(
        lambda tx: personal_data.erase(tx, tokens.session_owner(tx, token), mentioning)
    )


async def _let_back_in(
    room: Cardroom,
    find: Callable[[Transaction], Account],
    is_unspent: Callable[[Transaction, Account], bool],
    password: str,
    attempt: Attempt,
    given: str,
    on_use: Callable[[Transaction, Account], None] | None = None,
) -> Recovery:
    """`find` refuses a wrong proof, and passes a spent one only in a repeat of its request."""

    def spend(tx: Transaction, hashed: str) -> Recovery | None:
        players.lock(tx.connection, account.player_id)
        if not is_unspent(tx, now := find(tx)):
            return None
        new_code = _reissue(tx, now, attempt, given)
        if on_use:
            on_use(tx, now)
        accounts.change(tx.connection, now.player_id, password_hash=hashed, device_mark=None)
        tokens.revoke_all(tx, now.player_id)
        return Recovery(tokens.open_session(tx, now.player_id), new_code)

    def repeat(tx: Transaction) -> Recovery:
        new_code = _reissue(tx, account, attempt, given)
        return Recovery(tokens.open_session(tx, account.player_id), new_code)

    account = await room.read(find)
    if await room.read(lambda tx: is_unspent(tx, account)):
        hashed = await room.passwords.hash(password)
        if recovery := await room.write(lambda tx: spend(tx, hashed)):
            return recovery
        account = await room.read(find)
    # The proof is spent, so a repeat must also know the password that it set.
    await room.passwords.check(account.password_hash, password)
    return await room.write(repeat)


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
    if moderation.is_banned(tx.connection, seen.player_id):
        raise Refusal("banned")
    return seen.player_id


def _replace_code(tx: Transaction, seen: Account) -> str:
    code = _new_code()
    accounts.change(tx.connection, _still(tx, seen), recovery_digest=_code_digest(code))
    return code


def _reissue(tx: Transaction, seen: Account, attempt: Attempt, fact: str) -> str:
    code = _replace_code(tx, seen)
    attempt.note(tx, seen.player_id, fact)
    return code


def _new_code() -> str:
    return "-".join(
        "".join(secrets.choice(PLAIN_LETTERS) for _ in range(_CODE_GROUP_LENGTH))
        for _ in range(_CODE_GROUPS)
    )


def _code_digest(typed: str) -> str:
    return tokens.digest_of("".join(filter(str.isalnum, fold(typed))))
