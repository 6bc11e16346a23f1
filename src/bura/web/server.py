"""The HTTP server's settings, the same for `bura serve`, tests and benchmarks."""

import uvicorn
from fastapi import FastAPI

from bura.web.guard import MAX_MESSAGE_BYTES


def create_server(app: FastAPI) -> uvicorn.Server:
    config = uvicorn.Config(
        app,
        log_level="warning",
        access_log=False,
        server_header=False,
        proxy_headers=False,
        ws="websockets-sansio",
        # Above our own limit, so that a message just past it gets a refusal and not a hang-up.
        ws_max_size=4 * MAX_MESSAGE_BYTES,
        ws_per_message_deflate=False,  # its buffers cost more than these small messages
        timeout_graceful_shutdown=5,
    )
    return uvicorn.Server(config)
