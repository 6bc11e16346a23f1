"""Sockets and requests on loopback that cost less to drive than they cost the server to answer."""

import asyncio
import secrets
from collections.abc import Callable
from typing import Self, cast

from msgspec import json
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from bura.lab.load.people import Json
from bura.web.context import API, TOKEN_COOKIE

_HOST = "127.0.0.1"
_PING_SECONDS = 8  # of silence, as in `live.js`


class Socket(asyncio.Protocol):
    """A WebSocket with no task or queue: `hear` is called with each message."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._transport: asyncio.Transport
        self._protocol: ClientProtocol
        self._waiters: list[tuple[Callable[[], object], asyncio.Future[None]]] = []
        self._fault: Exception | None = None
        self._is_open = self._is_leaving = self._is_closed = False

    def hear(self, message: bytes) -> None:
        """What this raises is raised again by `until` and `close`."""

    async def open(self, port: int, route: str, token: str = "") -> Self:
        self._protocol = ClientProtocol(parse_uri(f"ws://{_HOST}:{port}{API}{route}"))
        request = self._protocol.connect()
        request.headers.update(_browser_headers(port, token))
        self._protocol.send_request(request)
        await self._loop.create_connection(lambda: self, _HOST, port)
        self._flush()
        await self.until(lambda: self._is_open)
        return self

    def send(self, message: bytes) -> None:
        self._protocol.send_text(message)
        self._flush()

    async def until(self, condition: Callable[[], object]) -> None:
        if not (self._fault or condition()):
            self._waiters.append((condition, met := self._loop.create_future()))
            await met
        if self._fault:
            raise self._fault

    async def close(self) -> None:
        if not self._fault:
            self._is_leaving = True
            self._protocol.send_close()
            self._flush()
        await self.until(lambda: self._is_closed)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)

    def data_received(self, data: bytes) -> None:
        self._protocol.receive_data(data)
        try:
            if refused := self._protocol.handshake_exc:
                raise refused
            for event in self._protocol.events_received():
                if not isinstance(event, Frame):
                    self._is_open = True
                elif event.opcode is Opcode.TEXT and not self._is_leaving:
                    self.hear(bytes(event.data))
        except Exception as error:
            self._fault = error
            self._transport.abort()
        else:
            self._flush()
        self._wake()

    def connection_lost(self, error: Exception | None) -> None:
        self._is_closed = True
        self._protocol.parser.close()  # a cycle, and half an hour makes very many
        if not (self._is_leaving or self._fault):
            self._fault = RuntimeError("the server closed a socket")
        self._wake()

    def _flush(self) -> None:
        for data in self._protocol.data_to_send():
            if data:
                self._transport.write(data)

    def _wake(self) -> None:
        waiters, self._waiters = self._waiters, []
        for condition, met in waiters:
            if not (self._fault or condition()):
                self._waiters.append((condition, met))
            elif not met.done():
                met.set_result(None)


class PageSocket(Socket):
    """As a page keeps one: it carries JSON, and is pinged when it has been silent."""

    def __init__(self) -> None:
        super().__init__()
        self._heard_at = self._loop.time()
        self._loop.call_later(_PING_SECONDS, self._ping_if_silent)

    def read(self, message: Json) -> None:
        """Any message but a refusal."""

    def hear(self, message: bytes) -> None:
        self._heard_at = self._loop.time()
        fields = json.decode(message)
        if fields["type"] == "error":
            raise RuntimeError(f"the site refused a message: {fields['code']}")
        self.read(fields)

    def ping(self) -> None:
        self.send(b'{"type":"ping"}')

    def _ping_if_silent(self) -> None:
        if self._is_leaving or self._is_closed:
            return
        left = self._heard_at + _PING_SECONDS - self._loop.time()
        if left <= 0 and self._is_open:
            self.ping()
        self._loop.call_later(left if left > 0 else _PING_SECONDS, self._ping_if_silent)


async def ask(port: int, route: str, token: str, body: Json | None = None) -> Json:
    """On a new connection, since a browser's last one has timed out by the end of a game."""
    method, content = ("GET", b"") if body is None else ("POST", json.encode(body))
    headers = _browser_headers(port, token) | {
        "Host": f"{_HOST}:{port}",
        "Connection": "close",
        "Content-Type": "application/json",
        "Content-Length": str(len(content)),
        "Idempotency-Key": new_key(),
    }
    lines = (
        f"{method} {API}{route} HTTP/1.1",
        *(": ".join(each) for each in headers.items()),
        "",
        "",
    )
    reader, writer = await asyncio.open_connection(_HOST, port)
    try:
        writer.write("\r\n".join(lines).encode() + content)
        head, _, answer = (await reader.read()).partition(b"\r\n\r\n")
    finally:
        writer.close()
    if not head.startswith(b"HTTP/1.1 200 "):
        raise RuntimeError(f"{route} answered {head[9:12].decode()}: {answer[:200]!r}")
    fields: Json = json.decode(answer)
    return fields


def new_key() -> str:
    return secrets.token_hex(16)


def _browser_headers(port: int, token: str) -> dict[str, str]:
    return {"Origin": f"http://{_HOST}:{port}", "Cookie": f"{TOKEN_COOKIE}={token}"}
