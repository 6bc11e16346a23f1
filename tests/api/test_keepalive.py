"""The server pings a socket that has fallen silent, and drops one that stays so."""

import asyncio
import socket

import pytest

from bura.web.direct_socket import DirectSocket
from tests.site import hear, wait_until

_HANDSHAKE = (
    "GET /api/v1/me/live HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {}\r\n"
    "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)


@pytest.fixture
def lines(monkeypatch):
    """The site's end of each socket, where a ping comes due only when the test says so."""
    made = []
    monkeypatch.setattr(DirectSocket, "start_keepalive", lambda line: made.append(line))
    return made


def test_a_peer_that_has_spoken_is_not_pinged_until_it_falls_silent(site, lines):
    async def is_pinged_when_due(line):
        line.ping_interval = 600
        line.send_keepalive_ping()
        return line.pending_ping_payload is not None

    with site.guest().inbox() as inbox:
        hear(inbox, "me")
        inbox.send('{"type": "ping"}')
        hear(inbox, "pong")
        [line] = lines
        pinged = [
            asyncio.run_coroutine_threadsafe(is_pinged_when_due(line), line.loop).result(30)
            for _ in range(2)
        ]
    assert pinged == [False, True]


def test_a_peer_that_speaks_and_then_answers_no_ping_is_dropped(site, lines):
    with socket.create_connection(("127.0.0.1", site.port), timeout=30) as peer:
        peer.sendall(_HANDSHAKE.format(site.guest().token).encode())
        wait_until(lambda: site.room.feeds.sockets)
        [line] = lines
        peer.sendall(b"\x8a\x80\0\0\0\0")  # an empty pong that nobody asked for
        wait_until(lambda: line._has_heard)
        line.ping_interval = line.ping_timeout = 0.05
        line.loop.call_soon_threadsafe(line.schedule_ping)
        assert b"keepalive ping timeout" in peer.makefile("rb").read()
    wait_until(lambda: not site.room.feeds.sockets)
