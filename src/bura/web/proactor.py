"""The event loop on Windows.

asyncio's Proactor loop closes its listening socket after one failed accept, and a caller that
hangs up early is enough for that. Its selector loop is no way out: on Windows it fails past 512
sockets. So the Proactor loop stays, and is never told of an accept that can be tried again.
"""

import asyncio
import socket
import sys
from collections.abc import Awaitable, Callable
from typing import Any

_PAUSE_SECONDS = 0.01  # or a lasting failure, such as having no sockets left, would spin


def new_loop() -> asyncio.AbstractEventLoop:
    if sys.platform != "win32":
        raise NotImplementedError("only Windows has the Proactor loop")
    proactor: Any = asyncio.IocpProactor()
    accept = proactor.accept
    proactor.accept = lambda listener: asyncio.create_task(_next_caller(accept, listener))
    return asyncio.ProactorEventLoop(proactor)


async def _next_caller(
    accept: Callable[[socket.socket], Awaitable[object]], listener: socket.socket
) -> object:
    while True:
        try:
            return await accept(listener)
        except OSError:
            if listener.fileno() == -1:  # closed
                raise
        await asyncio.sleep(_PAUSE_SECONDS)
