"""The other games of the family, and tables of three or four."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from queue import SimpleQueue

import httpx
import pytest

from bura import Record, Rules, bots, coach
from bura.client import Client, FinishedGame, SiteError, UnfairDeal
from bura.client.receipt import Receipt
from bura.wallet import Amount
from tests.client.test_playing import next_game
from tests.site import ok, together, wait_until

STEADY = bots.get("steady").choose
THREE, FOUR = Rules.parse("burkozel seats=3 to=1"), Rules.parse("burkozel seats=4 to=1")


@pytest.fixture
def threads():
    # Not waited for: after a failed test, a client stops only once its site has.
    pool = ThreadPoolExecutor()
    yield pool
    pool.shutdown(wait=False)


def is_sitting(player, offer, seat):
    sitter = player.look(offer)["seats"][seat]
    return bool(sitter and not sitter["is_invited"])


def leave(player, offer):
    return ok(player.post(f"/games/{offer['id']}/cancel"))


def fill(host, offer):
    return ok(host.post(f"/games/{offer['id']}/fill", json={"opponent": "steady"}))


@pytest.mark.parametrize(
    "rules",
    [
        "georgian3 to=2",
        "georgian5 to=2",
        "georgian5 seats=4 to=2",
        "burkozel to=3",
        "burkozel seats=3 to=7",
        "burkozel seats=4 discards=open to=1",
    ],
)
def test_a_bot_is_shown_the_very_views_of_each_game(connect, rules):
    shown = []
    game = connect().play(
        lambda view, seed: shown.append(view) or STEADY(view), rules=Rules.parse(rules)
    )
    positions = [position.match for position in game.record.positions()]
    assert shown == [match.view(0) for match in positions if match.turn == 0]
    assert game.winners == positions[-1].winners
    assert coach.verify(game.record)


def test_four_bots_play_at_a_table_that_one_of_them_hosts(connect, threads):
    host, *guests = map(connect, ("Host", "West", "North", "East"))
    ids, rules = SimpleQueue(), Rules.parse("georgian5 seats=4 to=2")
    hosted = threads.submit(host.host, STEADY, ids.put, rules=rules)
    game_id = ids.get(timeout=30)
    joined = [
        threads.submit(guest.join, STEADY, game_id, seat=seat)
        for seat, guest in enumerate(guests, start=1)
    ]
    games = [each.result() for each in (hosted, *joined)]
    assert [game.seat for game in games] == [0, 1, 2, 3]
    verbs = ["won", "lost"] if games[0].winner == 0 else ["lost", "won"]
    assert [str(game).split()[0] for game in games] == verbs * 2
    assert coach.verify(games[0].record)


def test_computers_take_the_seats_that_a_host_keeps_for_them(connect, threads):
    host, guest, ids = connect("Host"), connect(), SimpleQueue()
    hosted = threads.submit(host.host, STEADY, ids.put, rules=FOUR, computers=2, bot="novice")
    game = guest.join(STEADY, ids.get(timeout=30), seat=2)
    assert (hosted.result().record, game.record.fields["Bot"]) == (game.record, "novice@1")
    assert game.record.fields["Seeds"].split()[1::2] == ["house", "house"]


def test_a_table_of_two_is_hosted_and_joined_in_the_same_way(connect, threads):
    host, guest, ids = connect("Host"), connect(), SimpleQueue()
    hosted = threads.submit(host.host, STEADY, ids.put)
    assert guest.join(STEADY, f" {ids.get(timeout=30)}\n").seat == 1 - hosted.result().seat


def test_a_host_that_fails_takes_its_offer_back(site):
    guest = site.guest()
    with Client(site.url, guest.token) as client, pytest.raises(ZeroDivisionError):
        client.host(STEADY, lambda game_id: 1 / 0, rules=THREE)
    assert (guest.me()["unfinished"], guest.me()["held"]) == ([], "0.00")


def test_what_cannot_be_a_table_is_named(connect):
    client = connect()
    with pytest.raises(ValueError, match="computers is from 0 to 1"):
        client.host(STEADY, print, rules=THREE, computers=2)
    with pytest.raises(ValueError, match="the last word of its address"):
        client.join(STEADY, "games/abc")


@pytest.mark.parametrize(("seat", "code"), [(0, "seat_taken"), (3, "no_such_seat")])
def test_a_seat_that_cannot_be_had_is_refused(site, connect, seat, code):
    offer = site.guest().offer(rules=str(THREE))
    with pytest.raises(SiteError) as error:
        connect().join(STEADY, offer["id"], seat=seat)
    assert error.value.code == code


@pytest.mark.parametrize("code", ["cancelled", "unseated"])
def test_a_wait_for_the_deal_ends_with_the_table_or_the_seat(site, threads, code):
    host, guest = site.guest(), site.guest()
    offer = host.offer(rules=str(THREE))
    with Client(site.url, guest.token) as client:
        joined = threads.submit(client.join, STEADY, offer["id"])
        wait_until(lambda: is_sitting(host, offer, 1))
        leave(host if code == "cancelled" else guest, offer)
        assert joined.exception(30).code == code
    assert guest.me()["held"] == "0.00"


def test_ctrl_c_gives_up_a_seat_before_the_deal(site, connect, monkeypatch):
    def interrupt(*_):
        assert is_sitting(host, offer, 1)
        raise KeyboardInterrupt

    monkeypatch.setattr("bura.client.tables.Tables.attend", interrupt)
    host = site.guest()
    offer = host.offer(rules=str(THREE))
    with pytest.raises(KeyboardInterrupt):
        connect().join(STEADY, offer["id"])
    assert (host.look(offer)["status"], is_sitting(host, offer, 1)) == ("open", False)


def test_joining_takes_up_a_seat_that_the_account_holds_and_a_resignation_is_checked(site):
    host, guest = site.guest(), site.guest()
    offer = host.offer(rules="burkozel seats=3")
    ok(guest.join(offer, seat=2))
    fill(host, offer)
    ok(host.post(f"/games/{offer['id']}/resign"))
    with Client(site.url, guest.token) as client:
        game = client.join(STEADY, offer["id"])
    assert (game.winners, game.winner) == ((1, 2), None)
    assert str(game) == f"won game {game.id} (0-0-0, resigned): 5000.00 rials"


@pytest.fixture
def rematch(site):
    """Of a game of four. Seat 1 offers it, seat 2 is a bot, and seat 0 has yet to answer."""
    first, second, bot = site.guest(), site.guest(), site.account("Robot", is_bot=True)
    ok(bot.post("/me/rules", json={"rules": [str(FOUR)]}))
    played = first.offer(rules=str(FOUR))
    ok(second.join(played))
    ok(bot.join(played))
    fill(first, played)
    ok(first.post(f"/games/{played['id']}/resign"))
    offer = ok(second.post(f"/games/{played['id']}/rematch", json={"seed": "again"}))
    with Client(site.url, bot.token, patience_seconds=5) as client:
        yield client, first, second, offer


def test_a_bot_accepts_a_rematch_of_four_and_waits_for_the_rest(rematch, threads):
    client, first, second, offer = rematch
    accepted = threads.submit(next_game, client, rules=FOUR)
    wait_until(lambda: is_sitting(first, offer, 2))
    ok(first.join(offer))
    ended, _ = together(lambda: first.finish(offer), lambda: second.finish(offer))
    game = accepted.result()
    assert (game.id, game.seat, list(game.winners)) == (offer["id"], 2, ended["outcome"]["winners"])


def test_a_bot_goes_on_after_a_rematch_that_it_accepted_lapses(rematch, threads):
    client, first, _, offer = rematch
    accepted = threads.submit(next_game, client, rules=[FOUR, "standard"])
    wait_until(lambda: is_sitting(first, offer, 2))
    assert leave(first, offer)["outcome"]["reason"] == "declined"
    challenge = first.offer(invite="Robot")
    wait_until(lambda: first.look(challenge)["view"])
    first.finish(challenge)
    assert accepted.result().id == challenge["id"]


def test_a_bot_that_stops_serving_gives_up_its_seat_at_a_rematch(site, rematch, threads):
    client, first, _, offer = rematch
    with closing(client.accept_challenges(STEADY, rules=[FOUR, "standard"])) as games:
        accepted = threads.submit(next, games)
        wait_until(lambda: is_sitting(first, offer, 2))
        challenge = first.offer(invite="Robot")
        wait_until(lambda: first.look(challenge)["view"])
        first.finish(challenge)
        accepted.result()
    assert (first.look(offer)["status"], is_sitting(first, offer, 2)) == ("open", False)


def test_each_broken_promise_at_a_larger_table_is_caught(site):
    host, guest = site.guest(), site.guest()
    offer = host.offer(rules=str(FOUR))
    receipt = replace(Receipt.under(offer["commitment"]), seat=2)
    ok(guest.join(offer, seat=2, seed=receipt.seed))
    fill(host, offer)
    game = ok(guest.post(f"/games/{offer['id']}/resign"))
    record = Record.parse(guest.get(f"/games/{game['id']}/record").text)
    receipt.check(game, record)

    def seeds(*seeds):
        return {"proof": {**game["proof"], "seeds": seeds}}

    for cause, kept, told in [
        ("client's seed", receipt, seeds(receipt.seed, "house", "test", "house")),
        ("seed for the computer", receipt, seeds("test", "house", receipt.seed, "chosen")),
        ("moved from the seat", replace(receipt, seat=1), {}),
        ("another winner", receipt, {"outcome": {**game["outcome"], "winners": [1]}}),
        ("another winner", receipt, {"outcome": {**game["outcome"], "forfeited_by": 1}}),
    ]:
        with pytest.raises(UnfairDeal, match=cause):
            kept.check(game | told, record)
    with pytest.raises(UnfairDeal, match="first leader"):
        receipt.check(game, replace(record, leader=(record.leader + 1) % 4))


@pytest.mark.parametrize(
    ("rules", "seat", "ending", "said"),
    [
        (FOUR, 3, {"winner": 1, "score": (12, 4)}, "won game x (4-12,"),
        (FOUR, 2, {"winner": 1, "score": (12, 4)}, "lost game x (12-4,"),
        (
            THREE,
            1,
            {"winner": None, "winners": (0, 2), "score": (4, 12, 4)},
            "lost game x (12-4-4,",
        ),
        (THREE, 2, {"winner": None, "winners": (0, 2)}, "won game x (counted"),
        (THREE, 2, {"winner": None}, "drew game x (counted"),
    ],
)
def test_a_finished_game_speaks_for_the_bots_own_side(rules, seat, ending, said):
    money = {"stake": Amount(0), "payout": Amount(0)}
    record = Record(rules.pack, (), rules)
    game = FinishedGame(id="x", seat=seat, reason="counted", record=record, **money, **ending)
    assert str(game).startswith(said)


def test_a_site_without_the_newer_fields_is_still_understood(site, monkeypatch):
    send, newer = httpx.HTTPTransport.handle_request, ("seats", "winners", "forfeited_by")

    def without_newer(fields):
        return {name: value for name, value in fields.items() if name not in newer}

    def as_older_site(transport, request):
        response = send(transport, request)
        if "json" not in response.headers.get("Content-Type", ""):
            return response
        answer = json.loads(response.read(), object_hook=without_newer)
        return httpx.Response(response.status_code, json=answer)

    host, guest = site.guest(), site.guest()
    game = ok(guest.join(host.offer(rules="to=3")))
    ok(host.post(f"/games/{game['id']}/resign"))
    monkeypatch.setattr(httpx.HTTPTransport, "handle_request", as_older_site)
    with Client(site.url, guest.token) as client:
        assert client.join(STEADY, game["id"]).winners == (game["seat"],)
