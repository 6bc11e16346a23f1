"""A request repeated with its key gets its first answer again, and has no second effect.

Moves are the exception: `games.move_keys` builds their answers again.
"""

import base64
import hashlib
import re
from collections.abc import Callable
from typing import NamedTuple

from bura.cardroom.refusal import Refusal
from bura.cardroom.transaction import Transaction
from bura.store import idempotency, locks
from bura.store.idempotency import Key, Record

KEY_LIFE_MS = 24 * 60 * 60 * 1000

_KEY = re.compile(r"[ -~]{1,255}")
_MOST_FORGOTTEN_AT_ONCE = 2_000


def once(
    tx: Transaction, player_id: str, route: str, key: str | None, body: str, work: Callable[[], str]
) -> str:
    """The work's answer. It is recorded in the work's transaction, so a refusal records nothing."""
    if key is None:
        return work()
    check_key(key)
    # A retry can reach another server while its first try is still running.
    locks.take(tx.connection, f"key {player_id} {key}")
    if (answer := recall(tx, player_id, route, key, body)) is None:
        answer = work()
        record = Record(_fingerprint(body), answer, tx.now_ms)
        idempotency.add(tx.connection, Key(player_id, route, key), record)
    return answer


def check_key(key: str) -> None:
    if not _KEY.fullmatch(key):
        raise Refusal("bad_key")


def short_digest(key: str) -> str:
    """What is stored of a move's key. 72 bits tell apart the keys of one seat in one game."""
    return base64.b64encode(hashlib.sha256(key.encode()).digest()[:9]).decode()


def recall(tx: Transaction, player_id: str, route: str, key: str, body: str) -> str | None:
    whose = Key(player_id, route, key)
    record = idempotency.get(tx.connection, whose)
    if record is None:
        return None
    if record.created_ms + KEY_LIFE_MS < tx.now_ms:
        idempotency.remove(tx.connection, whose)
        return None
    if record.fingerprint != _fingerprint(body):
        raise Refusal("key_reused")
    return record.answer


def _fingerprint(body: str) -> str:
    return hashlib.sha256(body.encode(errors="replace")).hexdigest()[:32]


class Attempt(NamedTuple):
    """One try at a request whose answer holds a credential, and so cannot be recorded.

    Only the fact of it is. A repeat then gets a fresh credential in place of the one that was lost.
    """

    route: str
    key: str | None
    began_ms: int

    def note(self, tx: Transaction, player_id: str, fact: str = "") -> None:
        if whose := self._whose(player_id):
            idempotency.remove(tx.connection, whose)
            idempotency.add(tx.connection, whose, Record("", fact, self.began_ms))

    def earlier(self, tx: Transaction, player_id: str) -> str | None:
        """The fact that an earlier try noted. A later try does not count: its answer stands."""
        whose = self._whose(player_id)
        record = idempotency.get(tx.connection, whose) if whose else None
        is_earlier = record and 0 <= self.began_ms - record.created_ms <= KEY_LIFE_MS
        return record.answer if record and is_earlier else None

    def _whose(self, player_id: str) -> Key | None:
        key = self.key or ""
        return Key(player_id, self.route, key) if _KEY.fullmatch(key) else None


def forget_old(tx: Transaction) -> bool:
    """Drop some idempotency records that have expired. Returns whether more may remain."""
    gone = idempotency.remove_older(tx.connection, tx.now_ms - KEY_LIFE_MS, _MOST_FORGOTTEN_AT_ONCE)
    return gone == _MOST_FORGOTTEN_AT_ONCE
