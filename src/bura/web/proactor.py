"""The event loop on Windows.

asyncio's Proactor loop closes its listening socket after one failed accept, and a caller that
hangs up early is enough for that. Its selector loop is no way out: on Windows it fails past 512
sockets. So the Proactor loop stays, and is never told of an accept that can be tried again.
"""

import asyncio
import logging
import socket
import sys
from collections.abc import Awaitable, Callable
from typing import Any

_PAUSE_SECONDS = 0.01  # or a lasting failure, such as having no sockets left, would spin

_log = logging.getLogger(__name__)


def new_loop() -> asyncio.AbstractEventLoop:
    if sys.platform != "win32":
        raise NotImplementedError("only Windows has the Proactor loop")
    proactor: Any = asyncio.IocpProactor()
    accept = proactor.accept
    proactor.accept = lambda listener: asyncio.create_task(_next_caller(accept, listener))
    loop = asyncio.ProactorEventLoop(proactor)
    loop.set_exception_handler(_report_unless_of_an_accept)
    return loop


async def _next_caller(
    accept: Callable[[socket.socket], Awaitable[object]], listener: socket.socket
) -> object:
    while True:
        try:
            return await accept(listener)
        except OSError as error:
            if listener.fileno() == -1:  # closed
                raise
            _log.warning("A connection could not be accepted: %s", error.strerror)
        await asyncio.sleep(_PAUSE_SECONDS)


def _report_unless_of_an_accept(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """A task of asyncio's own also awaits each accept, and would log every failure as a crash."""
    task = context.get("future")
    work = task.get_coro() if isinstance(task, asyncio.Task) else None
    if getattr(work, "__name__", "") != "accept_coro":
        loop.default_exception_handler(context)
