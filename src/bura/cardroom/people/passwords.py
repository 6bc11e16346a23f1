"""Hashing passwords with Argon2id. A hash takes 64 MiB, so only a few run at once."""

import asyncio
import unicodedata
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from bura.cardroom.people.names import persian_letters
from bura.cardroom.refusal import Refusal

T = TypeVar("T")

SHORTEST, LONGEST = 8, 256

_AT_ONCE = 2
_MOST_WAITING = 1_000  # a whole club may press at once, and one that waits takes no memory


class Passwords:
    def __init__(self) -> None:
        self._hasher = PasswordHasher()
        self._threads = ThreadPoolExecutor(_AT_ONCE, "hash")
        self._waiting = 0

    async def hash(self, password: str) -> str:
        check_length(password)
        return await self._in_turn(lambda: self._hasher.hash(_as_on_any_keyboard(password)))

    async def check(self, hashed: str, password: str) -> None:
        try:
            await self._in_turn(lambda: self._hasher.verify(hashed, _as_on_any_keyboard(password)))
        except VerificationError:
            raise Refusal("wrong_password") from None

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)

    async def _in_turn(self, work: Callable[[], T]) -> T:
        if self._waiting >= _MOST_WAITING:
            raise Refusal("rate_limited", seconds=5)
        self._waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._threads, work)
        finally:
            self._waiting -= 1


def check_length(password: str) -> None:
    if not SHORTEST <= len(password) <= LONGEST:
        raise Refusal("bad_password", shortest=SHORTEST, longest=LONGEST)


def _as_on_any_keyboard(password: str) -> bytes:
    # One phone types ۴ and ی where another types 4 and ي, and the player cannot see which.
    plain = (str(unicodedata.decimal(each, each)) for each in persian_letters(password))
    return "".join(plain).encode(errors="replace")
