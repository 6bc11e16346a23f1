"""The HTTP server's settings, the same for `bura serve`, tests and benchmarks."""

import asyncio
import sys
from contextlib import suppress

import uvicorn
from fastapi import FastAPI

from bura.web import garbage
from bura.web.direct_socket import DirectSocket
from bura.web.guard import MAX_MESSAGE_BYTES
from bura.web.proxies import Proxies
from bura.web.stalls import PATIENCE_SECONDS, HeadTimeout

_MOST_SOCKETS = 65_536
_PING_SECONDS = 10  # a page speaks every 8, and so needs none


class _Server(uvicorn.Server):
    async def main_loop(self) -> None:
        collecting = asyncio.create_task(garbage.keep_collecting())
        try:
            await super().main_loop()
        finally:
            collecting.cancel()


def allow_many_sockets() -> None:
    """Change the process's defaults that do not suit thousands of players."""
    garbage.leave_to_the_clock()
    # The usual soft limit is 1,024 open files, and each player takes one.
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = _MOST_SOCKETS if hard == resource.RLIM_INFINITY else hard
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))


def create_server(app: FastAPI, trusted_proxies: str = "") -> uvicorn.Server:
    """Only the addresses and networks in `trusted_proxies` may speak for another address."""
    config = uvicorn.Config(
        Proxies(app, trusted_proxies),
        loop="bura.web.proactor:new_loop" if sys.platform == "win32" else "auto",
        http=HeadTimeout,
        log_config=None,
        log_level="warning",
        access_log=False,
        server_header=False,
        proxy_headers=False,  # `Proxies` must see the peer's own address first
        ws=DirectSocket,
        ws_ping_interval=_PING_SECONDS,
        # Above our own limit, so that a message just past it gets a refusal and not a hang-up.
        ws_max_size=4 * MAX_MESSAGE_BYTES,
        ws_per_message_deflate=False,  # its buffers cost more than these small messages
        # Clients keep a connection for 5 seconds. Closing it just then would race a request.
        timeout_keep_alive=PATIENCE_SECONDS,
        timeout_graceful_shutdown=5,
    )
    return _Server(config)
