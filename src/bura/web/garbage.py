"""When a server collects garbage. Every table waits for a collection, so each must be short.

Python counts allocations less frees, which cancel once the caches are full, so its own
collections grow rare and long.
"""

import asyncio
import gc
import sys
from time import perf_counter

_IDLE_SECONDS = 0.1
_BUSY_SECONDS = 0.004  # young objects are then still in the processor's cache, at half the cost
_BUSY_SHARE = 0.01  # of the time, spent on collecting

_FULL_SECONDS = 3_600
_FULL_GROWTH = 1.25


def leave_to_the_clock() -> None:
    gc.freeze()
    gc.set_threshold(10_000, 1, 1_000_000)  # only for a burst


async def keep_collecting() -> None:
    await asyncio.gather(_keep_collecting_young(), _keep_collecting_all())


async def _keep_collecting_young() -> None:
    seconds = _IDLE_SECONDS
    while True:
        await asyncio.sleep(seconds)
        began = perf_counter()
        gc.collect(1)
        is_busy = perf_counter() - began > _BUSY_SHARE * seconds
        seconds = _BUSY_SECONDS if is_busy else _IDLE_SECONDS


async def _keep_collecting_all() -> None:
    """It walks every socket and cached deal, so it waits until the heap has grown."""
    blocks = sys.getallocatedblocks()
    while True:
        await asyncio.sleep(_FULL_SECONDS)
        if sys.getallocatedblocks() >= _FULL_GROWTH * blocks:
            gc.collect()
            blocks = sys.getallocatedblocks()
