"""The cardroom's clock and chance. Tests put their own in; no route or flag can."""

import secrets
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bura import fair
from bura.rules import Card, Rules

PLAIN_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"  # none that a reader could take for another
_PAUSE_MS = 5_000  # for the piles to be counted, and the score to be read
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
    bot_delay_ms: int = 500
    now_ms: Callable[[], int] = _now_ms
    new_secret: Callable[[], str] = _new_secret
    new_id: Callable[[], str] = _new_id
    deck: Callable[[bytes, Sequence[str], Rules, int], Sequence[Card]] = fair.deck
    people_pause_ms: int | None = None

    @property
    def pause_ms(self) -> int:
        """Between two deals of people. A site with no delay for the computer has none here."""
        if self.people_pause_ms is not None:
            return self.people_pause_ms
        return _PAUSE_MS if self.bot_delay_ms else 0
