"""Lost answers, missing sockets, wrong addresses, and a site that cheats."""

import json
import socket
import time
from dataclasses import replace
from types import SimpleNamespace

import httpx
import pytest

from bura import Deal, Record, bots, fair
from bura.client import Client, SiteError, UnfairDeal, api
from bura.client.receipt import Receipt
from tests.decks import DEALT_BURA_AGAINST
from tests.site import QUIET_DECK, ok

STEADY = bots.get("steady").choose


@pytest.fixture
def no_sockets(monkeypatch):
    def refuse(*_, **__):
        raise ConnectionRefusedError

    monkeypatch.setattr("bura.client.live.connect", refuse)
    monkeypatch.setattr("bura.client.tables._QUIET_SECONDS", 0.01)
    monkeypatch.setattr("bura.client.client._POLL_SECONDS", 0.01)


def test_nothing_is_done_twice_when_every_first_answer_is_lost(site, meddle, no_sockets):
    guest, turns, lost = site.guest(), [], set()

    def lose_first_answers(request, send):
        response = send()
        if (key := request.headers.get("Idempotency-Key")) and key not in lost:
            lost.add(key)
            response.close()
            raise httpx.ReadError("connection reset")
        return response

    meddle(lose_first_answers)
    with Client(site.url, guest.token) as client:
        games = [client.play(lambda v, seed: turns.append(v) or STEADY(v)) for _ in range(3)]
    assert len(lost) == len(games) + len(turns) == len(games) + len(set(turns))
    won = sum((game.payout - game.stake).hundredths for game in games)
    assert (guest.me()["balance"], guest.me()["held"]) == (f"{10**8 + won // 100}.00", "0.00")


def test_a_rate_limit_is_waited_out_for_as_long_as_it_asks(connect, meddle, monkeypatch):
    client, waits = connect(), []
    answers = iter([httpx.Response(429, headers={"Retry-After": "7"}), httpx.Response(503)])
    meddle(lambda request, send: (request.method == "POST" and next(answers, None)) or send())
    monkeypatch.setattr(api, "time", SimpleNamespace(monotonic=time.monotonic, sleep=waits.append))
    client.play(STEADY)
    assert waits == [7, pytest.approx(0.075, abs=0.025)]


def test_a_game_goes_on_where_no_socket_gets_through(connect, no_sockets):
    client = connect()
    games = (client.play(STEADY).record for _ in range(20))
    assert next(record for record in games if len(record.actions) > 2).replay().result


def test_a_seed_that_the_site_has_seen_is_never_sent_under_another_commitment(site, meddle):
    guest, sent = site.guest(), []

    def use_the_commitment_first(request, send):
        if request.url.path.endswith("/games") and "Idempotency-Key" in request.headers:
            sent.append(json.loads(request.content))
            if len(sent) == 1:
                guest.offer()
        return send()

    meddle(use_the_commitment_first)
    with Client(site.url, guest.token) as client:
        client.play(STEADY)
    refused, accepted = sent
    assert refused["seed"] != accepted["seed"]
    assert refused["commitment"] != accepted["commitment"]
    assert len(bytes.fromhex(accepted["seed"])) == 16


def test_a_stacked_deck_is_caught(site, connect):
    site.decks.append(DEALT_BURA_AGAINST)
    with pytest.raises(UnfairDeal, match="the deck is not the one") as error:
        connect().play(STEADY)
    assert error.value.record.replay().result.reason == "bura"


def test_each_broken_promise_is_caught(site):
    guest = site.guest()
    receipt = Receipt.under(guest.me()["commitment"])
    game = guest.finish(ok(guest.create(seed=receipt.seed)))
    record = Record.parse(guest.get(f"/games/{game['id']}/record").text)
    receipt.check(game, record)
    chosen = {**game["proof"], "seeds": [receipt.seed, "chosen"]}
    for cause, kept, told in [
        ("secret", replace(receipt, commitment=fair.commitment(b"another")), {}),
        ("client's seed", replace(receipt, seed="another"), {}),
        ("seed for the computer", receipt, {"proof": chosen}),
        ("seats", receipt, {"seat": 1}),
        ("cards seen", replace(receipt, views=[Deal.from_deck(QUIET_DECK).view(0)]), {}),
        ("another winner", receipt, {"outcome": {"winner": 2}}),
    ]:
        with pytest.raises(UnfairDeal, match=cause):
            kept.check(game | told, record)


def test_a_refusal_keeps_its_code(site, connect):
    with pytest.raises(SiteError, match="no such opponent") as error:
        connect().play(STEADY, "nobody")
    assert error.value.code == "unknown_opponent"
    with Client(site.url, "wrong") as client, pytest.raises(SiteError, match="know this token"):
        client.play(STEADY)


def test_an_address_and_a_token_may_be_pasted_with_their_trimmings(site):
    with Client(f" {site.url}/api/v1/\n", f"{site.guest().token}\r\n") as client:
        assert client.play(STEADY).record.replay().result


@pytest.mark.parametrize(
    ("site", "token", "cause"),
    [
        ("127.0.0.1:8731", "token", "a site's address is like"),
        ("http://127.0.0.1:port", "token", "a site's address is like"),
        ("http://127.0.0.1", "", "a token is one word"),
        ("http://127.0.0.1", "Bearer token", "a token is one word"),
    ],
)
def test_a_malformed_address_or_token_is_named(site, token, cause):
    with pytest.raises(ValueError, match=cause):
        Client(site, token)


def test_a_site_that_has_never_answered_is_reported_at_once():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        client = Client(f"http://127.0.0.1:{unused.getsockname()[1]}", "token")
        with client, pytest.raises(SiteError, match="cannot reach"):
            client.play(STEADY)


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (httpx.Response(200, text="<html>"), "does not answer as a Bura site"),
        (httpx.Response(404, json={"detail": "Not Found"}), "does not answer as a Bura site"),
        (httpx.Response(308, headers={"Location": "https://127.0.0.1/"}), "has moved to https"),
    ],
)
def test_something_other_than_a_bura_site_is_named(meddle, answer, cause):
    meddle(lambda request, send: answer)
    with Client("http://127.0.0.1", "token") as client, pytest.raises(SiteError, match=cause):
        client.play(STEADY)


def test_patience_runs_out(connect, meddle):
    client = connect(patience_seconds=0.2)
    meddle(lambda request, send: httpx.Response(502) if request.method == "POST" else send())
    with pytest.raises(SiteError, match="it answered 502") as error:
        client.play(STEADY)
    assert error.value.code == "unreachable"


def test_ctrl_c_takes_back_an_offer_that_nobody_has_taken(site, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("bura.client.tables.Tables.attend", interrupt)
    guest = site.guest()
    with Client(site.url, guest.token) as client, pytest.raises(KeyboardInterrupt):
        client.play(STEADY, "anyone")
    assert guest.me()["unfinished"] == []
