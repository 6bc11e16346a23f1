"""A client moves by socket, and by POST under the same key when that fails."""

import json
import threading
import time
from contextlib import closing
from types import SimpleNamespace

import httpx
import pytest
from websockets.sync.client import ClientConnection

from bura import Rules, bots
from bura.client import Client, SiteError, api, changes, live
from tests.site import QUIET_DECK, ok, wait_until

STEADY = bots.get("steady").choose


@pytest.fixture
def wire(monkeypatch, meddle):
    """Notes what the client says and hears. `on_move` may spoil a move that is put on a socket."""
    wire = SimpleNamespace(lines=[], moved=[], posted=[], heard=[])
    wire.on_move = lambda line, move, send: send()
    wire.on_post = lambda request, send: send()

    class Line(ClientConnection):
        is_deaf = is_up = False

        def __init__(self, *arguments, **options):
            super().__init__(*arguments, **options)
            self.forged = []
            wire.lines.append(self)

        def send(self, message, text=None):
            move, send = json.loads(message), super().send
            wire.moved.append(move["key"])
            wire.on_move(self, move, lambda: send(message, text=text))

        def recv(self, timeout=None):
            self.is_up = self.is_up or self in [line for line, _ in wire.heard]
            text = json.dumps(self.forged.pop()) if self.forged else super().recv(timeout)
            if self.is_deaf:
                raise TimeoutError
            wire.heard.append((self, json.loads(text)))
            return text

    def note_post(request, send):
        if not request.url.path.endswith("/actions"):
            return send()
        wire.posted.append(request.headers["Idempotency-Key"])
        return wire.on_post(request, send)

    connect = live.connect
    monkeypatch.setattr(live, "connect", lambda *a, **o: connect(*a, create_connection=Line, **o))
    monkeypatch.setattr(live, "_ANSWER_SECONDS", 30)  # a slow machine is not a silent socket
    meddle(note_post)
    return wire


@pytest.fixture
def play(site, connect, wire, monkeypatch):
    """One game of some length. The bot waits for its socket, so that every move is put on it."""
    monkeypatch.setattr("bura.client.receipt.Receipt._shuffle_fault", lambda *_: None)
    client, turns = connect(), []

    def choose(view, seed):
        wait_until(lambda: wire.lines and wire.lines[-1].is_up and not wire.lines[-1].is_deaf)
        turns.append(view)
        return STEADY(view, 0)

    def play_one(**terms):
        site.decks.append(QUIET_DECK)
        game = client.play(choose, **terms)
        own = [it for it in game.record.positions() if it.match.turn == game.seat]
        assert turns == [position.match.view(game.seat) for position in own]
        assert len(set(wire.moved)) == len(wire.moved) == len(turns) > 1

    return play_one


def at_first_move(wire, spoil):
    wire.on_move = lambda line, move, send: send() if wire.moved[1:] else spoil(line, move, send)


def refused(code):
    def refuse(line, move, send):
        line.forged.append({"type": "error", "key": move["key"], "code": code, "message": ""})

    return refuse


def test_a_match_posts_no_move_and_is_sent_changes_until_its_end(play, wire):
    play(rules=Rules.parse("to=3 raises=on"))
    assert (wire.posted, len(wire.lines)) == ([], 1)
    in_play = [message["type"] for _, message in wire.heard if not message.get("outcome")]
    assert set(in_play) - {"ack"} == {"change"}


@pytest.mark.parametrize("has_arrived", [False, True])
@pytest.mark.parametrize("is_silent", [False, True])
def test_a_move_on_a_broken_socket_is_posted_under_its_key(
    play, wire, monkeypatch, has_arrived, is_silent
):
    def break_it(line, move, send):
        line.is_deaf = True
        monkeypatch.setattr(live, "_ANSWER_SECONDS", 30)
        if has_arrived:
            send()
        if not is_silent:
            line.close()

    if is_silent:
        monkeypatch.setattr(live, "_ANSWER_SECONDS", 0.1)
    at_first_move(wire, break_it)
    play()
    assert wire.posted == wire.moved[:1]
    assert [line.request.path.split("?")[1] for line in wire.lines] == ["changes=true&since=1"] * 2


def test_a_move_that_storage_failed_is_posted_and_the_socket_is_kept(play, wire):
    at_first_move(wire, refused("storage_failed"))
    play()
    assert (wire.posted, len(wire.lines)) == (wire.moved[:1], 1)


def test_a_rate_limit_met_on_the_socket_is_waited_out(play, wire, monkeypatch):
    waits, answers = [], iter([httpx.Response(429, headers={"Retry-After": "7"})])
    monkeypatch.setattr(api, "time", SimpleNamespace(monotonic=time.monotonic, sleep=waits.append))
    wire.on_post = lambda request, send: next(answers, None) or send()
    at_first_move(wire, refused("rate_limited"))
    play()
    assert (waits, wire.posted) == ([7], wire.moved[:1] * 2)


def test_a_move_that_cannot_be_delivered_is_raised_on_the_callers_thread(play, wire):
    wire.on_post = lambda *_: httpx.Response(403, json={"code": "banned", "message": "Banned."})
    at_first_move(wire, refused("banned"))
    with pytest.raises(SiteError, match="Banned"):
        play()


def test_a_change_from_another_version_is_dropped_for_the_whole_game(play, wire):
    def skip_ahead(line, move, send):
        line.forged.append({"type": "change", "from": 8, "version": 9})

    at_first_move(wire, skip_ahead)
    wire.on_post = lambda request, send: wait_until(lambda: wire.lines[1:]) and send()
    play()
    assert wire.lines[1].request.path.endswith("?changes=true")


def test_a_table_whose_move_is_stuck_holds_up_no_other(site, wire, monkeypatch):
    monkeypatch.setattr("bura.client.receipt.Receipt._shuffle_fault", lambda *_: None)
    bot, is_freed = site.account("Robot", is_bot=True), threading.Event()
    site.decks += [QUIET_DECK] * 2
    stuck, other = (ok(bot.create())["id"] for _ in range(2))

    def lose(line, move, send):
        return line.close() if stuck in line.request.path else send()

    def hold(request, send):
        assert stuck not in request.url.path or is_freed.wait(30)
        return send()

    wire.on_move, wire.on_post = lose, hold
    with Client(site.url, bot.token) as client, closing(client.accept_challenges(STEADY)) as games:
        assert next(games).id == other
        assert bot.look({"id": stuck})["version"] == 1
        is_freed.set()
        assert next(games).id == stuck


def test_a_change_leaves_the_game_that_it_applies_to_as_it_was():
    game = {"version": 4, "outcome": None, "view": {"history": ["a"], "turn": 0, "stock": 9}}
    before = json.dumps(game)
    change = {"type": "change", "key": "k", "from": 4, "version": 6, "game": {"outcome": 1}}
    assert changes.apply(game, change | {"view": {"turn": 1}, "events": ["b"]}) == {
        "version": 6,
        "outcome": 1,
        "view": {"history": ["a", "b"], "turn": 1, "stock": 9},
    }
    new_deal = changes.apply(game, change | {"view": {"history": ["c"]}, "events": []})
    assert (new_deal["view"]["history"], json.dumps(game)) == (["c"], before)
