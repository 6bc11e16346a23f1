"""Tokens: a browser's session, or a labelled one for a program."""

import hashlib
import secrets
from typing import NamedTuple

from bura.cardroom.refusal import Refusal
from bura.cardroom.retries import Attempt
from bura.cardroom.texts import one_line
from bura.cardroom.transaction import Transaction
from bura.store import accounts, moderation, players, tokens
from bura.store.players import Player
from bura.store.tokens import Token

MOST_OF_A_KIND = 20  # for each player; a new session past this ends the oldest
LONGEST_LABEL = 40


class ApiToken(NamedTuple):
    id: str
    label: str
    created_ms: int


def digest_of(secret: str) -> str:
    # Only digests are stored, so a copy of the database lets nobody sign in.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def find(tx: Transaction, token: str) -> Token | None:
    return tokens.get(tx.connection, digest_of(token))


def identify(tx: Transaction, token: str) -> str | None:
    """The id of the player whom the token stands for."""
    found = find(tx, token)
    return found.player_id if found else None


def session_owner(tx: Transaction, token: str) -> str:
    """The same, for what an API token may not do: a leaked one must not take the account."""
    found = find(tx, token)
    if found is None:
        raise Refusal("not_signed_in")
    if found.label is not None:
        raise Refusal("needs_session")
    return found.player_id


def lock_caller(tx: Transaction, player_id: str) -> Player:
    """The player, locked. They may have been erased or banned since their token was looked up."""
    player = players.lock(tx.connection, player_id)
    if player.is_erased:
        raise Refusal("not_signed_in")
    if moderation.is_banned(tx.connection, player_id):
        raise Refusal("banned")
    return player


def open_first_session(tx: Transaction, player_id: str) -> str:
    """A new guest's, which also tells how long they have been idle."""
    return _issue(tx, player_id, None, seen_ms=tx.now_ms)[1]


def open_session(tx: Transaction, player_id: str) -> str:
    sessions = [each for each in tokens.of_player(tx.connection, player_id) if each.label is None]
    _remove(tx, sessions[: 1 - MOST_OF_A_KIND])
    return _issue(tx, player_id, None)[1]


def sign_out(tx: Transaction, token: str, *, everywhere: bool) -> None:
    """End this session, or all of the player's. API tokens are revoked one by one."""
    player_id = session_owner(tx, token)
    require_account(tx, player_id)  # a guest would have no way back
    sessions = [each for each in tokens.of_player(tx.connection, player_id) if each.label is None]
    _remove(tx, [each for each in sessions if everywhere or each.digest == digest_of(token)])


def end_other_sessions(tx: Transaction, player_id: str, token: str) -> None:
    theirs = tokens.of_player(tx.connection, player_id)
    _remove(tx, [each for each in theirs if each.label is None and each.digest != digest_of(token)])


def revoke_all(tx: Transaction, player_id: str) -> None:
    _remove(tx, tokens.of_player(tx.connection, player_id))


def api_tokens(tx: Transaction, player_id: str) -> list[ApiToken]:
    theirs = tokens.of_player(tx.connection, player_id)
    return [ApiToken(each.id, each.label, each.created_ms) for each in theirs if each.label]


def create_api_token(
    tx: Transaction, player_id: str, label: str, attempt: Attempt
) -> tuple[ApiToken, str]:
    """The token's description, and the token itself, which is never shown again."""
    lock_caller(tx, player_id)
    require_account(tx, player_id)
    label = one_line(label)
    if not 1 <= len(label) <= LONGEST_LABEL:
        raise Refusal("bad_label", longest=LONGEST_LABEL)
    lost = (attempt.earlier(tx, player_id), label)  # made by a try whose answer never arrived
    theirs = tokens.of_player(tx.connection, player_id)
    _remove(tx, [each for each in theirs if (each.id, each.label) == lost])
    if len(api_tokens(tx, player_id)) >= MOST_OF_A_KIND:
        raise Refusal("too_many_tokens", count=MOST_OF_A_KIND)
    token_id, token = _issue(tx, player_id, label)
    attempt.note(tx, player_id, token_id)
    return ApiToken(token_id, label, tx.now_ms), token


def revoke(tx: Transaction, player_id: str, token_id: str) -> None:
    theirs = tokens.of_player(tx.connection, player_id)
    found = [each for each in theirs if each.label and each.id == token_id]
    if not found:
        raise Refusal("no_such_token")
    _remove(tx, found)


def _issue(
    tx: Transaction, player_id: str, label: str | None, seen_ms: int | None = None
) -> tuple[str, str]:
    token_id, token = secrets.token_hex(6), secrets.token_urlsafe(32)
    stored = Token(digest_of(token), player_id, token_id, label, tx.now_ms, seen_ms)
    tokens.add(tx.connection, stored)
    return token_id, token


def _remove(tx: Transaction, ended: list[Token]) -> None:
    if digests := [each.digest for each in ended]:
        tokens.remove(tx.connection, digests)
        tx.revoked += digests


def require_account(tx: Transaction, player_id: str) -> None:
    if accounts.get(tx.connection, player_id) is None:
        raise Refusal("needs_account")
