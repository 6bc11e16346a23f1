"""Time-outs for a request that stops arriving. Answers and sockets have none."""

import asyncio
from http import HTTPStatus

from starlette.requests import HTTPConnection
from starlette.responses import Response
from starlette.types import Message, Receive
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from bura.cardroom import Refusal
from bura.web import refusals

PATIENCE_SECONDS = 30
# A body may fall behind this rate by the patience at most, so a drip of bytes also ends.
LEAST_BYTES_PER_SECOND = 500


class HeadTimeout(HttpToolsProtocol):
    """Uvicorn times only an idle connection after an answer, and any byte stops that timer."""

    _timer: asyncio.TimerHandle | None = None
    _is_in_head = False

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._start_timer()

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        is_answering = self.cycle is not None and not self.cycle.response_complete
        is_socket = self.transport.get_protocol() is not self
        if is_socket:
            del self.parser  # a cycle, which Uvicorn breaks only in `connection_lost`
        elif not is_answering:
            self._start_timer()

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._is_in_head = True

    def on_headers_complete(self) -> None:
        self._is_in_head = False
        self._stop_timer()
        super().on_headers_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_timer()
        super().connection_lost(exc)

    def _start_timer(self) -> None:
        self._timer = self._timer or self.loop.call_later(PATIENCE_SECONDS, self._time_out)

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _time_out(self) -> None:
        # A browser opens spare connections, and could take a 408 there for its next answer.
        if self._is_in_head and not self.transport.is_closing():
            request = HTTPConnection({"type": "http", "headers": self.headers, "query_string": b""})
            self.transport.write(_as_bytes(too_slow(request)))
        self.transport.close()


def paced(receive: Receive) -> Receive:
    """As `receive`, for a body. It raises `TimeoutError` once that has stalled."""
    now = asyncio.get_running_loop().time
    deadline = now() + PATIENCE_SECONDS

    async def receive_in_time() -> Message:
        nonlocal deadline
        async with asyncio.timeout_at(deadline):
            message = await receive()
        earned_seconds = len(message.get("body", b"")) / LEAST_BYTES_PER_SECOND
        deadline = min(deadline + earned_seconds, now() + PATIENCE_SECONDS)
        return message

    return receive_in_time


def too_slow(request: HTTPConnection) -> Response:
    response = refusals.as_json(request, Refusal("too_slow"))
    response.headers["connection"] = "close"
    return response


def _as_bytes(response: Response) -> bytes:
    status = HTTPStatus(response.status_code)
    headers = (b": ".join(header) for header in response.raw_headers)
    return b"\r\n".join(
        (f"HTTP/1.1 {status} {status.phrase}".encode(), *headers, b"", response.body)
    )
