"""How often one address or player may ask."""

import time
from collections import Counter
from typing import NamedTuple

from bura.cardroom import Bus, Refusal


class Rate(NamedTuple):
    name: str
    most: int
    seconds: int


NEW_GUESTS = Rate("guests", most=60, seconds=600)  # for each address
ACTIONS = Rate("actions", most=300, seconds=60)  # for each player: every POST and socket message
PHRASES = Rate("phrases", most=10, seconds=60)  # for each player
PASSWORDS = Rate("passwords", most=30, seconds=600)  # for each address, and for each name
EXPORTS = Rate("exports", most=10, seconds=600)  # for each player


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
        counts[who] += 1
        if counts[who] > rate.most:
            raise Refusal("rate_limited", seconds=int(ends - now) + 1)
        if await self._bus.count(f"{rate.name}:{who}", rate.seconds) > rate.most:
            raise Refusal("rate_limited", seconds=rate.seconds)
