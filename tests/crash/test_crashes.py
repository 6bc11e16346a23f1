"""Real processes that are killed, stopped, or run out of disk."""

import resource
import sys
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed

from bura.cardroom.games.audit import audit
from bura.store import Database
from tests.crash import storm
from tests.crash.server import Server
from tests.site import Client, hear, ok, plain_choice, play_out, refusal, wait_until


def running_game(server):
    creator, joiner = (Client(base_url=server.url).become_guest() for _ in range(2))
    while (game := ok(joiner.join(creator.offer(clock=True))))["outcome"]:
        pass
    players = (creator, joiner) if game["seat"] else (joiner, creator)
    return players, players[0].look(game)


def test_a_killed_server_on_sqlite_loses_nothing(tmp_path):
    assert storm.on_sqlite(tmp_path, kills=8)["requests cut off"]


def test_two_killed_servers_with_postgresql_and_redis_restarting_lose_nothing():
    counts = storm.on_postgresql(kills=6, kills_between_outages=3)
    assert counts["Redis restarts"] == counts["PostgreSQL restarts"] == 1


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
