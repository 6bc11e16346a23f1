"""Uvicorn's socket, with a way to send that needs no task, and pings only for a silent peer.

Through ASGI each message wakes a task and passes four layers, which costs more than writing it.
"""

from typing import cast

from starlette.requests import HTTPConnection
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.http11 import Request
from websockets.protocol import State

_EXTENSION = "bura.direct_socket"


class DirectSocket(WebSocketsSansIOProtocol):
    _offered: dict[object, object] | None = None
    _has_heard = False  # since a ping last came due

    def data_received(self, data: bytes) -> None:
        self._has_heard = True
        super().data_received(data)

    def send_keepalive_ping(self) -> None:
        has_heard, self._has_heard = self._has_heard, False
        if has_heard:
            self.schedule_ping()
        else:
            super().send_keepalive_ping()

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        if not self.handshake_complete:  # or it has been refused
            self._offered = self.scope["extensions"][_EXTENSION] = {"socket": self}

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        # Two cycles, which would stay in memory until a full collection.
        self.conn.parser.close()
        if self._offered:
            self._offered.clear()

    def is_ready(self) -> bool:
        """Whether it is open, and its reader is keeping up."""
        is_open = self.conn.state is State.OPEN and not self.transport.is_closing()
        return is_open and self.writable.is_set()

    def send_now(self, text: str) -> None:
        """Only while it `is_ready`. It is written once the rest of this commit's news is made."""
        if not self.conn.writes:
            self.loop.call_soon(self._write)
        self.conn.send_text(text.encode())

    def _write(self) -> None:
        if (data := self.conn.data_to_send()) and not self.transport.is_closing():
            self.transport.write(b"".join(data))


def direct_socket_of(socket: HTTPConnection) -> DirectSocket | None:
    """None under another server, or once it has closed."""
    offered = socket.scope.get("extensions", {}).get(_EXTENSION, {})
    return cast(DirectSocket | None, offered.get("socket"))
