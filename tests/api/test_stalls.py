"""Requests that stop arriving, or whose caller leaves, on raw connections."""

import json
import logging
import select
import socket
import time
from contextlib import suppress
from http.client import HTTPResponse
from pathlib import Path

import pytest

from bura.cardroom.games import history
from bura.records.record import MAX_RECORD_BYTES
from tests.site import hear, ok, wait_until

PATIENCE_SECONDS = 0.5
HEALTH = b"GET /api/v1/health HTTP/1.1\r\nHost: bura\r\n\r\n"
RECORD = (Path(__file__).parents[1] / "cases" / "record.txt").read_bytes()


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr("bura.web.stalls.PATIENCE_SECONDS", PATIENCE_SECONDS)


@pytest.fixture
def guest(site):
    return site.guest()


@pytest.fixture
def line(site, guest):
    """Opened after the guest is made, since the site's patience runs from now."""
    with socket.create_connection(("127.0.0.1", site.port), timeout=30) as connection:
        yield connection


def head(player, path, length):
    return (
        f"POST /api/v1{path} HTTP/1.1\r\nHost: bura\r\nAuthorization: Bearer {player.token}\r\n"
        f"Content-Type: application/json\r\nContent-Length: {length}\r\n\r\n"
    ).encode()


def answer_on(line):
    with HTTPResponse(line) as answer:
        answer.begin()
        return answer.status, json.loads(answer.read())


def refusal_on(line):
    status, body = answer_on(line)
    return status, body["code"]


def is_hung_up(line):
    with suppress(ConnectionResetError):
        return line.recv(1) == b""
    return True


def drip(line):
    """Send a byte at a time, never pausing for as long as the site waits, until it answers."""
    for _ in range(500):
        if select.select([line], [], [], PATIENCE_SECONDS / 10)[0]:
            return
        line.sendall(b"a")
    pytest.fail("the site never lost patience")


def counted(site):
    lines = site.client().get(f"{site.url}/metrics").text.splitlines()
    return "\n".join(line for line in lines if line.startswith("bura_requests_total"))


def test_a_connection_that_sends_nothing_is_closed_without_an_answer(impatient, line):
    assert is_hung_up(line)


def test_half_a_head_is_refused_in_its_language(impatient, line):
    line.sendall(b"GET / HTTP/1.1\r\nAccept-Language: ru\r\nHost: bu")
    status, body = answer_on(line)
    assert (status, body["code"]) == (408, "too_slow")
    assert not body["message"].isascii()
    assert is_hung_up(line)


def test_half_a_head_after_an_answer_is_refused(impatient, line):
    line.sendall(HEALTH)
    assert answer_on(line)[0] == 200
    line.sendall(b"GE")
    assert refusal_on(line) == (408, "too_slow")


def test_a_blank_line_after_an_answer_does_not_keep_the_connection(impatient, line):
    line.sendall(HEALTH)
    assert answer_on(line)[0] == 200
    line.sendall(b"\r\n")
    assert is_hung_up(line)


def test_the_rest_of_a_refused_body_is_not_awaited_for_ever(impatient, guest, line):
    line.sendall(head(guest, "/games", 1 << 20))
    assert refusal_on(line) == (413, "too_large")
    line.sendall(b"{")
    assert is_hung_up(line)


def test_half_a_body_is_refused_however_much_has_come(impatient, site, guest, line):
    line.sendall(head(guest, "/replays", 1 << 20) + bytes(1 << 19))
    assert refusal_on(line) == (408, "too_slow")
    assert is_hung_up(line)
    wait_until(lambda: 'status="408"' in counted(site))


@pytest.mark.parametrize("part", ["head", "body"])
def test_a_drip_of_bytes_does_not_keep_a_request_alive(impatient, guest, line, part):
    line.sendall(head(guest, "/games", 9000) if part == "body" else b"GET /")
    drip(line)
    assert refusal_on(line) == (408, "too_slow")


@pytest.mark.slow
def test_the_largest_record_may_take_longer_than_the_patience(site, monkeypatch):
    monkeypatch.setattr("bura.web.stalls.PATIENCE_SECONDS", 5)
    record, step = RECORD.ljust(MAX_RECORD_BYTES), MAX_RECORD_BYTES // 64
    request = head(site.guest(), "/replays", len(record))
    with socket.create_connection(("127.0.0.1", site.port), timeout=30) as line:
        line.sendall(request)
        for start in range(0, len(record), step):
            time.sleep(0.1)
            line.sendall(record[start : start + step])
        assert answer_on(line)[0] == 200


def test_a_quiet_socket_outlasts_the_patience(impatient, site):
    first, second, game = site.table()
    with second.socket(game) as live:
        hear(live, "game")
        with socket.create_connection(("127.0.0.1", site.port), timeout=30) as later:
            assert is_hung_up(later)
        ok(first.act(game, "lead 6c"))
        assert hear(live, "game")


def test_a_slow_export_outlasts_the_patience(impatient, site, monkeypatch):
    def slow_page(*arguments):
        time.sleep(3 * PATIENCE_SECONDS)
        return page(*arguments)

    first, _, game = site.table()
    page = history.staked
    monkeypatch.setattr(history, "staked", slow_page)
    assert [each["id"] for each in ok(first.get("/me/export"))["games"]] == [game["id"]]


@pytest.mark.parametrize("path", ["/replays", "/games", "/games/{id}/resign"])
def test_a_dropped_upload_does_nothing_and_is_no_fault_of_the_sites(site, line, caplog, path):
    caplog.set_level(logging.INFO, "bura.requests")
    first, _, game = site.table()
    line.sendall(head(first, path.format(**game), 1000) + b"{")
    line.close()
    wait_until(lambda: 'status="499"' in counted(site), 10)
    assert 'status="500"' not in counted(site)
    assert {record.levelname for record in caplog.records} == {"INFO"}
    assert first.look(game) == game


def test_a_crash_is_still_counted_as_one(site, monkeypatch):
    monkeypatch.setattr(history, "page", None)
    player = site.guest()
    assert player.get(f"{site.url}/history").status_code == 500
    assert 'route="/history",status="500"' in counted(site)
