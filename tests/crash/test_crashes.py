"""Real processes that are killed, stopped, or run out of disk."""

import resource
import sys
from functools import partial
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed

from bura.cardroom.games.audit import audit
from bura.store import Database, games
from bura.verification import verify
from tests.crash import storm
from tests.crash.server import Server
from tests.site import Client, hear, ok, plain_choice, play_out, refusal, wait_until


def running_game(server, **terms):
    creator, joiner = (Client(base_url=server.url).become_guest() for _ in range(2))
    while (game := ok(joiner.join(creator.offer(clock=True, **terms))))["view"]["result"]:
        pass
    players = (creator, joiner) if game["seat"] else (joiner, creator)
    return players, players[0].look(game)


def test_a_killed_server_on_sqlite_loses_nothing(tmp_path):
    counts = storm.on_sqlite(tmp_path, kills=8)
    assert counts["requests cut off"]
    assert counts["moves retried across paths"]
    assert counts["acknowledged moves repeated on the other path"]
    assert counts["changes"]


def test_two_killed_servers_with_postgresql_and_redis_restarting_lose_nothing():
    counts = storm.on_postgresql(kills=6, kills_between_outages=3)
    assert counts["Redis restarts"] == counts["PostgreSQL restarts"] == 1


def test_a_match_outlives_a_kill_during_a_raise_and_another_between_deals(address):
    with Server("--database", address, bot_delay=1) as server:
        players, game = running_game(server, rules="to=5 raises=on")
        retries = []
        for player, action in zip(players, ("raise", "fold"), strict=True):
            retry = partial(player.act, game, action, headers={"Idempotency-Key": action})
            retries.append((retry, game := ok(retry())))
            server.kill()
            with Database.open(address) as database, database.reading() as connection:
                assert games.get(connection, game["id"]).version == game["version"]
            server.bot_delay = 0 if action == "fold" else 1
            server.start()
            assert player.look(game)["view"] == game["view"]
        assert retries[0][1]["view"]["offer"]
        assert retries[1][1]["next_deal_in_ms"]

        game = play_out(players, game)
        assert [ok(retry()) for retry, _ in retries] == [answer for _, answer in retries]
        assert verify(players[0].get(f"/games/{game['id']}/record").text)
    with Database.open(address) as database, database.reading() as connection:
        assert audit(connection).faults == []


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's files")
def test_a_full_disk_refuses_the_move_and_loses_nothing(tmp_path):
    file = tmp_path / "bura.sqlite3"
    with Server("--database", file) as server:
        players, game = running_game(server)
        move = {"action": plain_choice(game["view"]), "headers": {"Idempotency-Key": "k"}}
        # From now on the system refuses every write to a file, as it does when the disk is full.
        limits = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0, limits[1]))

        assert refusal(players[0].act(game, **move)) == (503, "storage_failed")
        wait_until(lambda: players[0].get("/ready").status_code == 503)
        assert players[0].look(game)["view"] == game["view"]

        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, limits)
        play_out(players, ok(players[0].act(game, **move)))
        wait_until(lambda: players[0].get("/ready").is_success)
    with Database.open(str(file)) as database, database.reading() as connection:
        database.check_every_page()
        assert audit(connection).faults == []


def test_a_server_that_is_asked_to_stop_says_so_and_closes_its_database(tmp_path):
    file = tmp_path / "bura.sqlite3"
    with Server("--database", file) as server:
        players, game = running_game(server)
        with players[0].socket(game) as socket:
            hear(socket, "game")
            server.process.terminate()
            with pytest.raises(ConnectionClosed, match="1012"):
                hear(socket, "nothing")
        server.process.join(30)
        assert server.process.exitcode == 0
        assert not Path(f"{file}-wal").exists()

        server.start()
        play_out(players, game)
