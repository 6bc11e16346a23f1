"""What an operator can do to an account.

A ban and a rename hold at once, and leave the player's games to `FollowUps`.
"""

import secrets

from bura.cardroom.people import names, ratings, tokens
from bura.cardroom.people.moderation import log, operators
from bura.cardroom.refusal import Refusal
from bura.cardroom.texts import one_line
from bura.cardroom.transaction import Transaction
from bura.store import accounts, locks, moderation, renames
from bura.store.moderation import FollowUp
from bura.store.renames import FormerName

LONGEST_REASON = 200

_NEWS_FOR_MS = 30 * 24 * 60 * 60 * 1000


def ban(tx: Transaction, operator_id: str | None, name: str, reason: str = "") -> str:
    if len(one_line(reason)) > LONGEST_REASON:
        raise Refusal("bad_reason", longest=LONGEST_REASON)
    account = operators.lock_subject(tx, operator_id, name)
    player_id = account.player_id
    if moderation.is_banned(tx.connection, player_id):
        raise Refusal("player_banned")
    moderation.add_ban(tx.connection, player_id, tx.now_ms)
    operators.dismiss(tx, player_id)
    tokens.revoke_all(tx, player_id)
    _follow_up(tx, player_id)
    log(tx, operator_id, "ban", player_id, reason)
    return account.name


def unban(tx: Transaction, operator_id: str | None, name: str) -> str:
    account = operators.lock_subject(tx, operator_id, name)
    if not moderation.remove_ban(tx.connection, account.player_id):
        raise Refusal("not_banned")
    log(tx, operator_id, "unban", account.player_id)
    return account.name


def rename(tx: Transaction, operator_id: str | None, name: str, typed: str = "") -> str:
    """Returns the new name, a plain one if none is typed. The old one still signs them in."""
    new = names.clean(typed) if typed.strip() else _plain_name(tx)
    key = names.key_of(new)
    account = operators.lock_subject(tx, operator_id, name)
    player_id = account.player_id
    locks.take(tx.connection, f"name {key}")
    if (holder := names.holder(tx, new)) and holder.player_id != player_id:
        raise Refusal("name_taken")
    if new != account.name:
        renames.add(tx.connection, FormerName(account.name_key, player_id, account.name, tx.now_ms))
        accounts.change(tx.connection, player_id, name=new, name_key=key)
        tx.touched.append(player_id)
        _follow_up(tx, player_id)
        log(tx, operator_id, "rename", player_id, account.name)
    return new


def recent_former_name(tx: Transaction, player_id: str) -> str | None:
    """The name that an operator took away, for as long as that may be news to its owner."""
    former = renames.of_player(tx.connection, player_id)
    return former[0].name if former and tx.now_ms - former[0].created_ms < _NEWS_FOR_MS else None


def void_ratings(tx: Transaction, operator_id: str | None, name: str) -> int:
    """Returns how many games no longer count."""
    player_id = operators.find_subject(tx, name).player_id  # ratings have their own order of locks
    operators.require_unprotected(tx, operator_id, player_id)
    count = ratings.void(tx, player_id)
    log(tx, operator_id, "void_ratings", player_id, str(count))
    return count


def _plain_name(tx: Transaction) -> str:
    while names.holder(tx, name := f"Player {secrets.randbelow(900_000) + 100_000}"):
        pass
    return name


def _follow_up(tx: Transaction, player_id: str) -> None:
    moderation.add_follow_up(tx.connection, FollowUp(tx.runtime.new_id(), player_id))
