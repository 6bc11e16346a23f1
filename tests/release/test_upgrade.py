"""The released server, taken from git history, fills a database, and today's takes it over."""

import json
import sys
from copy import deepcopy

import pytest
from sqlalchemy import text

from bura.store import Database
from bura.store.copying import copy
from tests.process import ServerProcess, clean_environment
from tests.release import many_games
from tests.release.test_fixtures import as_then, without_rating
from tests.site import Site, hear, ok, plain_choice, play_out, refusal


def running_game(host, guest, **terms):
    while (game := ok(guest.join(host.offer(**terms))))["outcome"]:
        pass
    players = (host, guest) if game["seat"] else (guest, host)
    return players, players[0].look(game)


def without_times(game):
    game = deepcopy(game)
    game["expires_in_ms"] = None
    (game["clock"] or {}).pop("left_ms", None)
    return game


def test_all_that_the_release_left_is_carried_over(address, released_source):
    settings = clean_environment(PYTHONPATH=str(released_source))
    with ServerProcess(address, env=settings, cwd=released_source) as old:
        host, guest = old.guest(), old.guest()
        assert "plays" not in host.me(), "this is not the released server"
        for player, name in ((host, "Omid"), (guest, "Sara")):
            ok(player.post("/accounts", json={"name": name, "password": "correct horse"}))
        finished = [host.finish(ok(host.create(opponent="champion")))]
        finished += [play_out(*running_game(host, guest)) for _ in range(3)]
        rematch = ok(host.post(f"/games/{finished[-1]['id']}/rematch", json={"seed": "a"}))
        challenge, listed = host.offer(invite="Sara"), host.offer(opponent="anyone")
        cancelled = ok(host.post(f"/games/{host.offer()['id']}/cancel"))
        by_key = {"headers": {"Idempotency-Key": "first"}}
        terms = {"json": {"opponent": "friend", "stake": "5000", "seed": "a"}, **by_key}
        created = host.post("/games", **terms)

        players, dealt = running_game(host, guest, clock=True)
        move = plain_choice(dealt["view"])
        moved = players[0].act(dealt, move, **by_key)
        answering = players[1].look(dealt)
        answer = {"action": plain_choice(answering["view"]), "version": 2, "key": "second"}
        with players[1].socket(dealt) as socket:
            socket.send(json.dumps(answer))
            ack = hear(socket, "ack")
        games = [
            host.look(game) for game in (*finished, rematch, challenge, listed, cancelled, dealt)
        ]
        records = [host.get(f"/games/{game['id']}/record").content for game in finished]
        profiles = [player.me() for player in (host, guest)]

    with Site(address) as site:
        for player in (host, guest):
            player.base_url = f"{site.url}/api/v1"
        assert site.faults() == []
        for player, then in zip((host, guest), profiles, strict=True):
            assert without_rating(as_then(player.me(), then)) == without_rating(then)
        assert ok(host.get("/players/Omid"))["rated_games"] == 3
        for then in map(without_times, games):
            assert as_then(without_times(host.look(then)), then) == then
        assert [host.get(f"/games/{game['id']}/record").content for game in finished] == records

        assert players[0].act(dealt, move, **by_key).content == moved.content
        assert refusal(players[0].act(dealt, "claim", **by_key)) == (422, "key_reused")
        assert host.post("/games", **terms).content == created.content
        with players[1].socket(dealt) as socket:
            socket.send(json.dumps(answer))
            assert hear(socket, "ack") == ack

        assert play_out(players, players[0].look(dealt))["status"] == "over"
        assert listed["id"] in [offer["id"] for offer in ok(guest.get("/lobby"))["offers"]]
        assert refusal(site.guest().join(challenge)) == (403, "not_invited")
        assert ok(guest.join(rematch))["seat"] == host.look(finished[-1])["seat"]
        for offer in (challenge, listed):
            assert ok(guest.join(offer))["view"]
    host.close()
    guest.close()


@pytest.mark.skipif(sys.platform == "win32", reason="reads a process's peak memory")
def test_a_large_upgrade_shows_progress_and_a_kill_leaves_the_database_as_it_was(address):
    figures = many_games.kill_and_upgrade(address, 1_000, rows_at_once=300)
    assert (figures["games"] > 1_000, figures["lines"]) == (True, 5)


def test_postgresql_has_statistics_at_once_after_a_large_upgrade_or_restore(postgresql):
    def analysed(database):
        # Autovacuum has a column of its own.
        query = text("SELECT relname FROM pg_stat_user_tables WHERE last_analyze IS NOT NULL")
        with database.reading() as connection:
            return set(connection.scalars(query))

    old, new = postgresql.new_database(), postgresql.new_database()
    many_games.fill(old, 2_500)
    assert many_games.upgrade(old, rows_at_once=2_000).returncode == 0
    with Database.open(old) as upgraded, Database.open(new, migrate=False) as restored:
        copy(upgraded, restored)
        assert analysed(upgraded) == {"games", "seats"}
        assert analysed(restored) == {"games", "seats", "stakes", "entries", "rating_backlog"}
