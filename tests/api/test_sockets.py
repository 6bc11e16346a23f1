"""A game's socket, on one server and across two."""

import json
import socket as sockets

from bura.cardroom.live import news, presence
from bura.coach import verify
from bura.rules import Record
from tests.services import Redis
from tests.site import Site, hear, ok, refusal, seat_both, wait_until


def send(socket, **message):
    socket.send(json.dumps(message))


def via(site, player):
    """The same player, on another server."""
    return site.client(headers={"Authorization": f"Bearer {player.token}"})


def test_a_move_sent_again_after_a_dropped_connection_is_played_once(any_site):
    first, second, game = any_site.table()
    move = {"action": "lead 6c", "version": 1, "key": "k"}
    with second.socket(game) as theirs:
        with first.socket(game) as socket:
            send(socket, **move)
            hear(theirs, "game", version=2)
        ok(second.act(second.look(game), "beat 7c"))
    with first.socket(game) as socket:
        assert hear(socket, "game")["version"] == 3
        send(socket, **move)
        assert hear(socket, "ack") == {"type": "ack", "key": "k", "version": 2}
        send(socket, **move | {"action": "lead 7d"})
        assert hear(socket, "error")["code"] == "key_reused"
    assert first.look(game)["version"] == 3


def test_bad_messages_are_refused_and_the_socket_lives_on(site):
    first, _, game = site.table()
    bad = {
        "{": "bad_json",
        "[]": "bad_json",
        "[" * 5000 + "]" * 5000: "bad_json",
        " " * 16385: "too_large",
        '{"action": "claim"}': "missing_field",
        '{"action": "claim", "version": "1"}': "bad_field",
        '{"action": "dance", "version": 1}': "bad_action",
        '{"action": "lead As", "version": 1}': "not_in_hand",
        '{"action": "lead 6c", "version": 0}': "stale_version",
        '{"type": "phrase", "phrase": "<b>"}': "unknown_phrase",
    }
    with first.socket(game) as socket:
        for text, code in bad.items():
            socket.send(text)
            assert hear(socket, "error")["code"] == code
        send(socket, type="ping")
        hear(socket, "pong")
    assert first.look(game)["version"] == 1


def test_two_tabs_agree_and_closing_one_is_not_leaving(site):
    first, second, game = site.table()
    with second.socket(game) as theirs:
        hear(theirs, "presence", seats=[False, True])
        with first.socket(game) as tab:
            hear(theirs, "presence", seats=[True, True], spectators=0)
            with first.socket(game) as other_tab:
                hear(other_tab, "game")
                send(tab, action="lead 6c", version=1)
                assert hear(tab, "game", version=2) == hear(other_tab, "game", version=2)
            send(tab, type="phrase", phrase="good_luck")
            heard = [json.loads(theirs.recv(30))["type"] for _ in range(2)]
            assert heard == ["game", "phrase"]
        hear(theirs, "presence", seats=[False, True])


def test_a_spectator_can_only_watch(site):
    first, _, game = site.table()
    onlooker = site.guest()
    with first.socket(game) as players, onlooker.socket(game) as socket:
        seen = hear(socket, "game")
        assert (seen["seat"], seen["view"]["hand"], seen["view"]["legal"]) == (None, ["??"] * 3, [])
        hear(players, "presence", spectators=1)
        send(socket, action="lead 6c", version=1)
        hear(socket, "error", code="not_seated")
        send(socket, type="phrase", phrase="oops")
        hear(socket, "error", code="not_seated")
    assert refusal(onlooker.post(f"/games/{game['id']}/resign")) == (403, "not_seated")
    assert refusal(onlooker.get(f"/games/{game['id']}/record")) == (409, "game_not_over")


def test_a_players_sockets_are_limited(site, monkeypatch):
    monkeypatch.setattr(news, "MOST_SOCKETS", 2)
    first, _, game = site.table()
    with first.socket(game) as one, first.socket() as two:
        hear(one, "game"), hear(two, "lobby")
        with first.socket(game) as third:
            hear(third, "error", code="too_many_sockets")
    wait_until(lambda: site.room.feeds.sockets == 0)


def test_a_reader_who_never_reads_is_held_back_and_holds_up_nobody(site):
    first, second, game = site.table()
    line = sockets.socket()
    line.setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 2048)
    line.connect(("127.0.0.1", site.port))
    with line:
        line.sendall(
            f"GET /api/v1/games/{game['id']}/live HTTP/1.1\r\nHost: here\r\nUpgrade: websocket\r\n"
            "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            f"Sec-WebSocket-Key: {'A' * 22}==\r\n"
            f"Authorization: Bearer {second.token}\r\n\r\n".encode()
        )
        wait_until(lambda: site.room.feeds.sockets)
        # Each refusal quotes its key, so the answers soon fill every buffer on the way back.
        text = json.dumps({"key": "k" * 15_000}).encode()
        frame = b"\x81\xfe" + len(text).to_bytes(2) + bytes(4) + text
        line.settimeout(2)
        sent = 0
        try:
            while sent < 200 << 20:
                line.sendall(frame)
                sent += len(frame)
        except TimeoutError:
            pass
        assert sent < 100 << 20  # the system's own buffers take some tens of MiB

        with first.socket(game) as socket:
            send(socket, action="lead 6c", version=1)
            hear(socket, "game", version=2)


def test_two_servers_share_moves_presence_phrases_and_the_lobby(two_sites):
    here, there = two_sites
    first, second, game = here.table()
    second = via(there, second)
    with first.socket(game) as mine, second.socket() as lobby:
        with second.socket(game) as theirs:
            hear(mine, "presence", seats=[True, True])
            hear(theirs, "presence", seats=[True, True])
            send(mine, action="lead 6c", version=1)
            hear(theirs, "game", version=2)
            send(theirs, type="phrase", phrase="well_played")
            hear(mine, "phrase", seat=1, phrase="well_played")
        hear(mine, "presence", seats=[True, False])
        hear(lobby, "lobby", offers=[])
        offer = first.offer(opponent="anyone")
        assert hear(lobby, "lobby")["offers"][0]["id"] == offer["id"]


def test_signing_out_on_one_server_closes_sockets_on_another(two_sites):
    here, there = two_sites
    player = here.account("Kaveh")
    with via(there, player).socket(player.offer()) as socket:
        hear(socket, "game")
        ok(player.post("/me/sign-out"))
        hear(socket, "error", code="not_signed_in")


def test_games_go_on_while_redis_is_away_and_passing_news_returns_with_it(postgresql, monkeypatch):
    monkeypatch.setattr(presence, "_TRUSTED_SECONDS", 1)
    address = postgresql.new_database()
    with (
        Redis() as redis,
        Site(address, redis=redis.url, rate_limits=True) as here,
        Site(address, redis=redis.url) as there,
    ):
        first, second, game = seat_both(here.guest(), here.guest(), here.decks)
        with via(there, second).socket(game) as theirs, first.socket(game) as mine:
            hear(theirs, "presence", seats=[True, True])
            redis.crash()
            wait_until(lambda: ok(first.get("/ready"))["redis"] is False)
            hear(theirs, "presence", seats=[False, True])  # as if that server had died
            send(mine, action="lead 6c", version=1)
            hear(theirs, "game", version=2)
            redis.start()
            hear(theirs, "presence", seats=[True, True])


def test_a_game_against_the_computer_goes_on_at_another_server(two_sites):
    here, there = two_sites
    player = here.guest()
    game = via(there, player).finish(ok(player.create()))
    record = Record.parse(player.get(f"/games/{game['id']}/record").text)
    assert game["version"] == 1 + len(record.actions)
    assert verify(record)
