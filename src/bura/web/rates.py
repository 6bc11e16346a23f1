"""How often one address or player may ask."""

import time
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NamedTuple

from bura.cardroom import Bus, Refusal


class Rate(NamedTuple):
    name: str
    most: int
    seconds: int
    # Whether to wait for the count that servers share. If not, it is up to half a second old.
    is_exact: bool = True


# For each address, which a club of some hundreds may share.
NEW_GUESTS = Rate("guests", most=1_000, seconds=600)
SIGN_INS = Rate("sign-ins", most=3_000, seconds=600)
WRONG_SIGN_INS = Rate("wrong sign-ins", most=600, seconds=600)
REPORTS = Rate("reports", most=100, seconds=3_600)

# For each player.
ACTIONS = Rate("actions", most=300, seconds=60, is_exact=False)  # POSTs and sockets' messages
PINGS = Rate("pings", most=3_000, seconds=60, is_exact=False)  # every open page sends them
PHRASES = Rate("phrases", most=10, seconds=60)
EXPORTS = Rate("exports", most=10, seconds=600)

# Wrong ones, for each name, and as many again for the devices that its owner uses.
PASSWORDS = Rate("passwords", most=30, seconds=600)

_WRONG_GUESSES = ("wrong_password", "wrong_recovery_code", "bad_reset_link")


class Rates:
    """Counts in fixed windows, here and on the bus, so a limit holds even while Redis is away."""

    def __init__(self, bus: Bus, *, is_on: bool) -> None:
        self._bus = bus
        self._is_on = is_on
        # A window's counts go when it ends, which bounds the memory.
        self._windows: dict[Rate, tuple[float, Counter[str]]] = {}

    async def spend(self, rate: Rate, who: str) -> None:
        if not self._is_on:
            return
        now = time.monotonic()
        if rate not in self._windows or now >= self._windows[rate][0]:
            self._windows[rate] = (now + rate.seconds, Counter())
        ends, counts = self._windows[rate]
        if counts[who] >= rate.most:
            raise Refusal("rate_limited", seconds=int(ends - now) + 1)
        counts[who] += 1
        if not rate.is_exact:
            if not self._bus.count_soon(f"{rate.name}:{who}", rate.seconds, rate.most):
                counts[who] -= 1
                raise Refusal("rate_limited", seconds=rate.seconds)
        elif await self._bus.count(f"{rate.name}:{who}", rate.seconds) > rate.most:
            await self._refund(rate, who)
            raise Refusal("rate_limited", seconds=rate.seconds)

    @asynccontextmanager
    async def guessing(self, rate: Rate, who: str) -> AsyncIterator[None]:
        """Count only a wrong guess. It is spent first, or many at once would all get through."""
        await self.spend(rate, who)
        is_wrong = False
        try:
            yield
        except Refusal as refusal:
            is_wrong = refusal.code in _WRONG_GUESSES
            raise
        finally:
            if self._is_on and not is_wrong:
                await self._refund(rate, who)

    async def _refund(self, rate: Rate, who: str) -> None:
        counts = self._windows[rate][1]
        if counts[who] > 1:
            counts[who] -= 1
        else:
            del counts[who]
        await self._bus.uncount(f"{rate.name}:{who}")
