"""The cardroom's clock and chance. Tests put their own in; no route or flag can."""

import secrets
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bura import fair
from bura.rules import Card, Rules

PLAIN_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"  # none that a reader could take for another
_ID_LENGTH = 14  # 70 bits: a link to a game cannot be guessed


def _now_ms() -> int:
    return time.time_ns() // 1_000_000


def _new_secret() -> str:
    return secrets.token_hex(fair.SECRET_BYTES)


def _new_id() -> str:
    return "".join(
        PLAIN_LETTERS[byte % len(PLAIN_LETTERS)] for byte in secrets.token_bytes(_ID_LENGTH)
    )


@dataclass(frozen=True, slots=True)
class Runtime:
    bot_delay_ms: int = 700
    now_ms: Callable[[], int] = _now_ms
    new_secret: Callable[[], str] = _new_secret
    new_id: Callable[[], str] = _new_id
    shuffle: Callable[[bytes, str, str, Rules], Sequence[Card]] = fair.shuffle
