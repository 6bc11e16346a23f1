"""A request repeated with its key gets its first answer again, and has no second effect."""

import hashlib
import re
from collections.abc import Callable

from bura.cardroom.refusal import Refusal
from bura.cardroom.transaction import Transaction
from bura.store import answers, locks
from bura.store.answers import Kept, Key

KEY_LIFE_MS = 24 * 60 * 60 * 1000

_KEY = re.compile(r"[ -~]{1,255}")
_MOST_FORGOTTEN_AT_ONCE = 2_000


def once(
    tx: Transaction, player_id: str, route: str, key: str | None, body: str, work: Callable[[], str]
) -> str:
    """The work's answer. It is kept in the work's own transaction, so a refusal keeps nothing."""
    if key is None:
        return work()
    if not _KEY.fullmatch(key):
        raise Refusal("bad_key")
    whose = Key(player_id, route, key)
    fingerprint = hashlib.sha256(body.encode(errors="replace")).hexdigest()[:32]
    # A retry can reach another server while its first try is still running.
    locks.take(tx.connection, f"key {player_id} {key}")
    kept = answers.get(tx.connection, whose)
    if kept and kept.created_ms + KEY_LIFE_MS < tx.now_ms:
        answers.remove(tx.connection, whose)
    elif kept and kept.fingerprint != fingerprint:
        raise Refusal("key_reused")
    elif kept:
        return kept.answer
    answer = work()
    answers.add(tx.connection, whose, Kept(fingerprint, answer, tx.now_ms))
    return answer


def forget_old(tx: Transaction) -> bool:
    """Drop some answers that have had their day. Returns whether more may remain."""
    gone = answers.remove_older(tx.connection, tx.now_ms - KEY_LIFE_MS, _MOST_FORGOTTEN_AT_ONCE)
    return gone == _MOST_FORGOTTEN_AT_ONCE
