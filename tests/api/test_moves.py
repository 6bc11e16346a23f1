"""Moves that share a transaction, and retries on either path."""

import asyncio
import json
from dataclasses import replace

import pytest
import redis as redis_client

from bura.cardroom import Refusal
from bura.cardroom.games import play
from bura.cardroom.games.move_keys import MoveKey, Path
from bura.cardroom.games.move_queue import MoveQueue
from bura.cardroom.games.play import Due, MoveRequest
from bura.cardroom.runner import Runner
from bura.rules import Action
from bura.store import Database, games
from bura.web import rates
from tests import decks
from tests.services import Redis
from tests.site import Site, hear, ok, refusal, wait_until

PAUSE_MS = 20_000


@pytest.fixture
def paused_site(address):
    """Its own clock never reaches a next deal."""
    with Site(address, people_pause_ms=PAUSE_MS) as running:
        yield running.stop_clock()


def by_post(player, game, action, key):
    answer = player.act(game, action, headers={"Idempotency-Key": key}).json()
    return answer.get("code") or answer["version"]


def by_socket(player, game, action, key):
    with player.socket(game, query="?changes=true") as socket:
        socket.send(json.dumps({"action": action, "version": game["version"], "key": key}))
        while (answer := json.loads(socket.recv(30))).get("key") != key:
            pass
    return answer.get("code") or answer["version"]


def request(player, game, action, key=None):
    keyed = key and MoveKey(key, Path.SOCKET)
    return MoveRequest(player.me()["id"], game["id"], Action.parse(action), game["version"], keyed)


def between_deals(site, rules="standard to=3"):
    """The winner of a match's first deal, their game, and what is due there."""
    first, second, game = site.table(decks.TRUE_CLAIM, rules=rules, clock=True)
    for player, action in ((first, "lead Ts As"), (second, "discard 7c Tc"), (first, "claim")):
        game = ok(player.act(game, action))
    with site.database.reading() as connection:
        return first, game, Due(games.get(connection, game["id"]), None)


def play_at_once(site, requests, later_ms=0):
    """Each one's version or refusal, and how many games each transaction changed."""
    sizes = []

    async def main(database):
        runtime = replace(site.runtime, now_ms=lambda: site.runtime.now_ms() + later_ms)
        runner = Runner(database, runtime)
        runner.after_commit(lambda tx: sizes.append(len(tx.changed)))
        queue = MoveQueue(runner)
        jobs = [(queue.act_for_table if type(it) is Due else queue.play)(it) for it in requests]
        return await asyncio.gather(*jobs, return_exceptions=True)

    with Database.open(site.address) as database:
        outcomes = asyncio.run(main(database))
    told = [it.code if isinstance(it, Refusal) else getattr(it, "version", it) for it in outcomes]
    return told, sizes


@pytest.mark.parametrize("first_try", [by_post, by_socket])
@pytest.mark.parametrize("retry", [by_post, by_socket])
def test_a_move_retried_on_either_path_at_another_server_is_played_once(
    two_sites, first_try, retry
):
    here, there = two_sites
    first, second, game = here.table()
    assert first_try(first, game, "lead 6c", "k") == 2
    ok(second.act(second.look(game), "beat 7c"))
    assert retry(there.client(headers=first.headers), game, "lead 6c", "k") == 2
    assert first.look(game)["version"] == 3


def test_moves_that_wait_together_share_a_transaction_and_each_gets_its_own_answer(any_site):
    site = any_site
    plain = [site.table(clock=True) for _ in range(3)]
    illegal, ending, reused = site.table(), site.table(decks.TRUE_CLAIM), site.table()
    ok(reused[1].act(ok(reused[0].act(reused[2], "lead 6c")), "discard 8d"))
    before = reused[0].look(reused[2])
    assert by_socket(reused[0], before, "lead 7d", "used") == 4
    later = ok(reused[1].act(before | {"version": 4}, "discard 9h"))
    told, sizes = play_at_once(
        site,
        [
            *(request(first, game, "lead 6c", "k") for first, _, game in plain),
            request(plain[0][0], plain[0][2], "lead 6c", "k"),
            request(plain[1][0], plain[1][2], "lead 7d", "other"),
            request(illegal[0], illegal[2], "lead As"),
            request(ending[0], ending[2], "claim"),
            request(reused[0], later, "lead 8h", "used"),
        ],
    )
    assert told == [2, 2, 2, 2, "stale_version", "not_in_hand", 2, "key_reused"]
    assert sizes[0] == 3
    assert ending[0].look(ending[2])["status"] == "over"
    assert reused[0].look(later)["version"] == later["version"]
    assert [first.look(game)["view"]["table"] for first, _, game in plain] == [["6c"]] * 3


def test_next_deals_share_the_transaction_of_the_moves_that_wait_with_them(paused_site):
    site = paused_site
    waiting, (mover, _, moving) = [between_deals(site) for _ in range(2)], site.table()
    dues = [due for _, _, due in waiting]
    site.decks += [decks.BURA] * 2
    told, sizes = play_at_once(site, [*dues, request(mover, moving, "lead 6c", "k")], PAUSE_MS)
    assert (told, sizes) == ([None, None, 2], [3])
    for player, game, _ in waiting:
        dealt = player.look(game)
        assert (dealt["version"], dealt["view"]["deal_number"]) == (game["version"] + 1, 2)
        proof = ok(player.post(f"/games/{game['id']}/resign"))["proof"]
        assert proof["decks"] == [decks.TRUE_CLAIM.split(), decks.BURA.split()]


def test_a_deal_that_is_early_or_made_by_another_server_takes_no_second_transaction(paused_site):
    player, game, due = between_deals(paused_site)
    paused_site.decks.append(decks.BURA)
    for later_ms, changed in ((PAUSE_MS - 1, 0), (PAUSE_MS, 1), (10 * PAUSE_MS, 0)):
        assert play_at_once(paused_site, [due], later_ms) == ([None], [changed])
    assert player.look(game)["version"] == game["version"] + 1


def test_a_next_deal_that_ends_the_match_is_made_alone_and_paid(paused_site):
    player, game, due = between_deals(paused_site, "standard to=2")
    paused_site.decks.append(decks.DEALT_MOSCOW)
    assert play_at_once(paused_site, [due], PAUSE_MS) == ([None], [0, 1])
    assert player.look(game)["outcome"]["reason"] == "moscow"
    assert player.me()["held"] == "0.00"


def test_a_fault_in_one_move_fails_no_other(site, monkeypatch):
    (sound, _, game), (faulty, _, other) = site.table(), site.table()
    with_action = play._with_action
    monkeypatch.setattr(
        play,
        "_with_action",
        lambda it, action: 1 / 0 if it.id == other["id"] else with_action(it, action),
    )
    told, _ = play_at_once(
        site, [request(faulty, other, "lead 6c"), request(sound, game, "lead 6c")]
    )
    assert (type(told[0]), told[1]) == (ZeroDivisionError, 2)


def test_a_game_that_is_held_locked_holds_up_no_other(postgresql):
    with Site(postgresql.new_database()) as site:
        (held_up, _, locked), (first, _, game) = site.table(), site.table()
        with held_up.socket(locked) as socket:
            hear(socket, "game")
            with site.database.writing() as connection:
                games.lock(connection, locked["id"])
                socket.send(json.dumps({"action": "lead 6c", "version": 1}))
                assert ok(first.act(game, "lead 6c"))["version"] == 2
            hear(socket, "ack", version=2)


def test_a_move_does_not_wait_for_redis(postgresql, monkeypatch):
    monkeypatch.setattr("bura.store.redis_bus._PATIENCE_SECONDS", 600)
    with Redis() as redis, Site(postgresql.new_database(), True, redis.url) as site:
        wait_until(lambda: site.room.bus.is_connected)
        first, second, game = site.table()
        with redis.frozen():
            assert by_post(first, game, "lead 6c", "k") == 2
            assert by_socket(second, game | {"version": 2}, "beat 7c", "k") == 3
            assert site.room.bus.is_connected  # so neither waited until it was given up


def test_a_players_rate_of_moves_still_holds_across_servers(postgresql, redis, monkeypatch):
    few = rates.ACTIONS._replace(most=4, seconds=600)
    monkeypatch.setattr("bura.web.api.games.ACTIONS", few._replace(name="moves"))
    address = postgresql.new_database()
    with Site(address, True, redis.url) as here, Site(address, True, redis.url) as there:
        wait_until(lambda: here.room.bus.is_connected and there.room.bus.is_connected)
        first, _, game = here.table()
        key, elsewhere = f"moves:{first.me()['id']}", there.client(headers=first.headers)
        for site, player, tries, total in ((here, first, 3, 3), (there, elsewhere, 1, 4)):
            for _ in range(tries):
                assert refusal(player.act(game, "lead As"))[1] == "not_in_hand"
            wait_until(lambda: site.room.bus._known.get(key, [0])[0] == total)  # noqa: B023
        assert refusal(elsewhere.act(game, "lead 6c")) == (429, "rate_limited")


def test_a_server_hears_only_the_games_that_it_follows(two_sites, redis):
    here, there = two_sites
    first, second, game = here.table()
    elsewhere = there.client(headers=second.headers)
    with redis_client.from_url(redis.url) as observer:

        def listeners():
            return observer.pubsub_numsub(f"bura:news:3:game:{game['id']}")[0][1]

        assert listeners() == 0
        with first.socket(game), elsewhere.inbox() as inbox:
            wait_until(lambda: listeners() == 2)
            inbox.send(json.dumps({"type": "at", "game": game["id"]}))
            wait_until(lambda: listeners() == 1)
        wait_until(lambda: listeners() == 0)
