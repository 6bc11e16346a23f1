"""A request repeated with its key gets its first answer again, and has no second effect.

Moves are the exception: `games.move_keys` builds their answers again.
"""

import hashlib
import re
from collections.abc import Callable
from typing import NamedTuple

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
    check_key(key)
    # A retry can reach another server while its first try is still running.
    locks.take(tx.connection, f"key {player_id} {key}")
    if (answer := recall(tx, player_id, route, key, body)) is None:
        answer = work()
        kept = Kept(_fingerprint(body), answer, tx.now_ms)
        answers.add(tx.connection, Key(player_id, route, key), kept)
    return answer


def check_key(key: str) -> None:
    if not _KEY.fullmatch(key):
        raise Refusal("bad_key")


def recall(tx: Transaction, player_id: str, route: str, key: str, body: str) -> str | None:
    whose = Key(player_id, route, key)
    kept = answers.get(tx.connection, whose)
    if kept is None:
        return None
    if kept.created_ms + KEY_LIFE_MS < tx.now_ms:
        answers.remove(tx.connection, whose)
        return None
    if kept.fingerprint != _fingerprint(body):
        raise Refusal("key_reused")
    return kept.answer


def _fingerprint(body: str) -> str:
    return hashlib.sha256(body.encode(errors="replace")).hexdigest()[:32]


class Attempt(NamedTuple):
    """One try at a request whose answer holds a credential, and so cannot be kept.

    Only the fact of it is. A repeat then gets a fresh credential in place of the one that was lost.
    """

    route: str
    key: str | None
    began_ms: int

    def note(self, tx: Transaction, player_id: str, fact: str = "") -> None:
        if whose := self._whose(player_id):
            answers.remove(tx.connection, whose)
            answers.add(tx.connection, whose, Kept("", fact, self.began_ms))

    def earlier(self, tx: Transaction, player_id: str) -> str | None:
        """The fact that an earlier try noted. A later try does not count: its answer stands."""
        whose = self._whose(player_id)
        kept = answers.get(tx.connection, whose) if whose else None
        is_earlier = kept and 0 <= self.began_ms - kept.created_ms <= KEY_LIFE_MS
        return kept.answer if kept and is_earlier else None

    def _whose(self, player_id: str) -> Key | None:
        key = self.key or ""
        return Key(player_id, self.route, key) if _KEY.fullmatch(key) else None


def forget_old(tx: Transaction) -> bool:
    """Drop some answers that have had their day. Returns whether more may remain."""
    gone = answers.remove_older(tx.connection, tx.now_ms - KEY_LIFE_MS, _MOST_FORGOTTEN_AT_ONCE)
    return gone == _MOST_FORGOTTEN_AT_ONCE
