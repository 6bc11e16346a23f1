"""Checks on every request before a route sees it, and headers on every answer."""

import re
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect, HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from bura.cardroom import Refusal
from bura.records.record import MAX_RECORD_BYTES
from bura.web import refusals, stalls

MAX_MESSAGE_BYTES = 16 * 1024

_TAKE_A_RECORD = ("/api/v1/replays", "/api/v1/reviews")

# `default-src` is not 'none', because Firefox fetches the card sprite of a <use> under it.
_POLICY = (
    b"default-src 'self'; object-src 'none'; frame-src 'none'; base-uri 'none'; "
    b"form-action 'self'; frame-ancestors 'none'; connect-src 'self'"
)
# All that a policy can say of a host. It has no way to write an IPv6 address.
_HOST = re.compile(rb"[a-z0-9-]{1,63}(\.[a-z0-9-]{1,63}){0,30}\.?(:[0-9]{1,5})?")
_HEADERS = [
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
]


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if "\0" in scope.get("path", ""):
            # PostgreSQL fails on a NUL, where it should just find nothing.
            scope["path"] = scope["path"].replace("\0", "\ufffd")
        if scope["type"] == "http":
            await self._guard_request(scope, receive, _with_headers(scope, send))
        elif scope["type"] == "websocket" and _is_foreign(Headers(scope=scope)):
            await send({"type": "websocket.close"})  # before the handshake, so a 403
        else:
            await self._app(scope, receive, send)

    async def _guard_request(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["method"] == "GET":
            await self._app(scope, receive, send)
        elif scope["method"] == "HEAD":
            await self._answer_as_get(scope, receive, send)
        else:
            await self._guard_body(scope, receive, send)

    async def _answer_as_get(self, scope: Scope, receive: Receive, send: Send) -> None:
        # A copy, because the server leaves the body out only while its own scope says HEAD.
        as_get = {**scope, "method": "GET"}
        try:
            await self._app(as_get, receive, send)
        finally:
            scope["route"] = as_get.get("route")  # for the metrics

    async def _guard_body(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            if _is_foreign(Headers(scope=scope)):
                raise Refusal("foreign_origin")
            receive = await _read_within_limit(scope, receive)
        except ClientDisconnect:
            return  # half a request is not acted on, and nobody is there to answer
        except TimeoutError:
            await stalls.too_slow(HTTPConnection(scope))(scope, receive, send)
        except Refusal as refusal:
            await refusals.as_json(HTTPConnection(scope), refusal)(scope, receive, send)
        else:
            await self._app(scope, receive, send)


def _is_foreign(headers: Headers) -> bool:
    """Whether another site's page sent this. Browsers always say; programs send no Origin."""
    origin = headers.get("origin")
    try:
        return origin is not None and urlsplit(origin).netloc != headers.get("host", "").lower()
    except ValueError:
        return True


async def _read_within_limit(scope: Scope, receive: Receive) -> Receive:
    """Read the whole body now, stopping at the limit, and return a way to read it again."""
    most, code = MAX_MESSAGE_BYTES, "too_large"
    if scope["path"] in _TAKE_A_RECORD:
        most, code = MAX_RECORD_BYTES, "record_too_large"
    if int(Headers(scope=scope).get("content-length", 0)) > most:
        raise Refusal(code)
    body, has_more, receive_in_time = bytearray(), True, stalls.paced(receive)
    while has_more:
        message = await receive_in_time()
        if message["type"] == "http.disconnect":
            raise ClientDisconnect
        body += message.get("body", b"")
        if len(body) > most:
            raise Refusal(code)
        has_more = message.get("more_body", False)
    unread = [{"type": "http.request", "body": bytes(body)}]

    async def receive_again() -> Message:
        return unread.pop() if unread else await receive()

    return receive_again


def _policy_for(scope: Scope) -> bytes:
    """Safari before 16 does not count a socket as 'self', so the site's own are named."""
    host = dict(scope["headers"]).get(b"host", b"").lower()
    # Both schemes, since a proxy in front may have taken the TLS off.
    return b"%b ws://%b wss://%b" % (_POLICY, host, host) if _HOST.fullmatch(host) else _POLICY


def _with_headers(scope: Scope, send: Send) -> Send:
    async def send_with_headers(message: Message) -> None:
        if message["type"] == "http.response.start":
            policy = (b"content-security-policy", _policy_for(scope))
            headers = [*message["headers"], policy, *_HEADERS]
            if all(name != b"cache-control" for name, _ in headers):
                headers.append((b"cache-control", b"no-store"))
            message["headers"] = headers
        await send(message)

    return send_with_headers
