"""The lobby's list of who is online: on one server and on two, through silences and deaths."""

import json
import threading
from contextlib import ExitStack

from sqlalchemy import func, insert, select

from bura.cardroom.live import lobby, online
from bura.store import StorageError, moderation
from bura.store import online as stored
from bura.store.ratings import current
from bura.store.ratings.current import StoredRating
from tests.site import Site, hear, ok, refusal, seat_both, wait_until


def company(site):
    with site.client() as anybody:
        return ok(anybody.get("/lobby"))["online"]


def names(site):
    return [player["name"] for player in company(site)["players"]]


def test_accounts_are_listed_and_guests_are_counted_until_they_leave(any_site):
    any_site.stop_clock()
    sara, guest = any_site.account("سارا"), any_site.guest()
    any_site.account("Absent")
    with guest.socket() as watching:
        with sara.inbox(), sara.inbox(), guest.inbox():
            shown = hear(watching, "lobby", lambda it: it["online"]["guests"])["online"]
            if not shown["players"]:
                shown = hear(watching, "lobby", lambda it: it["online"]["players"])["online"]
        person = {"name": "سارا", "is_bot": False, "rating": None, "is_provisional": False}
        assert shown == {"players": [person | {"is_playing": False}], "unlisted": 0, "guests": 1}
        wait_until(lambda: any_site.room.feeds.sockets == 1)
        any_site.pass_time(online.LINGER_MS)
        hear(watching, "lobby", online={"players": [], "unlisted": 0, "guests": 0})


def test_a_bot_that_only_polls_is_listed_with_its_rules_while_it_does(site):
    site.stop_clock()
    robot, person = site.account("Robot7", is_bot=True), site.account("Omid")
    ok(robot.post("/me/rules", json={"rules": ["georgian3"]}))
    robot.me()
    (shown,) = wait_until(lambda: company(site)["players"])
    assert (shown["name"], shown["is_bot"]) == ("Robot7", True)
    (rules,) = ok(person.get("/players/robot7/rules"))["rules"]
    assert person.offer(invite="Robot7", rules=rules)["rules"]["name"] == "georgian3"
    assert ok(robot.get("/players/Omid/rules")) == {"rules": None}
    assert refusal(robot.get("/players/Nobody/rules")) == (404, "no_such_player")
    site.pass_time(online.LINGER_MS)
    wait_until(lambda: not names(site))


def test_whoever_hides_or_is_banned_is_neither_listed_nor_counted(any_site):
    any_site.stop_clock()
    sara, omid, ivan = map(any_site.account, ("Sara", "Omid", "Ivan"))
    ids = [each.me()["id"] for each in (sara, omid, ivan)]
    wait_until(lambda: names(any_site) == ["Ivan", "Omid", "Sara"])
    for _ in range(2):
        assert ok(sara.post("/me/privacy", json={"is_hidden": True})) == {"is_hidden": True}
    with any_site.database.writing() as connection:
        connection.execute(insert(moderation.bans), {"player_id": ids[1]})
    assert company(any_site) | {"players": names(any_site)} == {
        "players": ["Ivan"],
        "unlisted": 0,
        "guests": 0,
    }
    assert ok(sara.get("/me/privacy")) == {"is_hidden": True, "blocked": []}
    ok(sara.post("/me/privacy", json={"is_hidden": False}))
    assert names(any_site) == ["Ivan", "Sara"]


def test_those_at_a_table_with_people_are_marked(any_site):
    any_site.stop_clock()
    players = sara, omid, ivan = [*map(any_site.account, ("Sara", "Omid", "Ivan"))]
    seat_both(sara, omid, any_site.decks)
    ok(ivan.create())
    for each in players:
        each.me()
    wait_until(lambda: len(names(any_site)) == 3)
    marks = {each["name"]: each["is_playing"] for each in company(any_site)["players"]}
    assert marks == {"Ivan": False, "Omid": True, "Sara": True}


def test_of_a_crowd_the_last_to_come_are_listed_and_the_rest_are_counted(site, monkeypatch):
    monkeypatch.setattr(lobby, "MOST_PEOPLE", 1)
    site.stop_clock()
    site.account("Robot7", is_bot=True).me()
    site.account("Anna").me()
    wait_until(lambda: names(site) == ["Anna", "Robot7"])
    site.pass_time(1)
    site.account("Zara").me()
    wait_until(lambda: names(site) == ["Zara", "Robot7"])
    assert company(site)["unlisted"] == 1


def test_a_silent_page_is_asked_and_then_dropped_until_it_speaks(site, monkeypatch):
    monkeypatch.setattr(online, "LONGEST_SILENCE_SECONDS", 3)
    monkeypatch.setattr(online, "LINGER_MS", 0)
    with site.account("Sara").inbox() as inbox:
        hear(inbox, "roll_call")
        wait_until(lambda: not names(site))
        inbox.send(json.dumps({"type": "ping"}))
        wait_until(lambda: names(site))


def test_a_crowd_that_stays_or_turns_pages_costs_only_the_lease(site, monkeypatch):
    site.stop_clock()
    crowd, rounds, renewals = [site.guest() for _ in range(10)], threading.Semaphore(0), []
    with ExitStack() as sockets:
        for each in crowd[1:]:
            sockets.enter_context(each.inbox())
        with crowd[0].inbox():
            wait_until(lambda: company(site)["guests"] == 10)
        renew, awake = stored.renew, online._awake
        monkeypatch.setattr(stored, "renew", lambda *to: renewals.append(to) or renew(*to))
        monkeypatch.setattr(online, "_awake", lambda news: rounds.release() or awake(news))
        assert all(rounds.acquire(timeout=30) for _ in range(2))
        sockets.enter_context(crowd[0].inbox())
        assert renewals == []
        site.pass_time(online.LEASE_MS)
        wait_until(lambda: company(site)["guests"] == 10)
        assert len(renewals) == 1


def test_two_servers_without_redis_show_one_list_and_a_dead_one_vouches_for_nobody(postgresql):
    address = postgresql.new_database()
    with Site(address) as first:
        second = Site(address).start()
        sara, omid = first.account("Sara"), first.account("Omid")
        there = [
            second.client(headers={"Authorization": f"Bearer {each.token}"})
            for each in (sara, omid)
        ]
        with sara.inbox():
            with there[0].inbox(), there[1].inbox():
                wait_until(lambda: names(first) == names(second) == ["Omid", "Sara"])
                second.stop()  # which writes no farewell, just as a kill does not
            first.stop_clock().pass_time(online.LEASE_MS)
            wait_until(lambda: names(first) == ["Sara"])
            with first.database.reading() as connection:
                rows = select(func.count()).select_from(stored.online_players)
                assert connection.execute(rows).scalar() == 1


def test_a_server_lists_its_players_again_after_it_was_taken_for_dead_or_a_write_failed(
    any_site, monkeypatch
):
    any_site.stop_clock()
    with any_site.account("Sara").inbox():
        wait_until(lambda: names(any_site))
        with any_site.database.writing() as connection:
            stored.remove_lapsed(connection, any_site.runtime.now_ms() + online.LEASE_MS)
        any_site.pass_time(online.LEASE_MS)
        wait_until(lambda: names(any_site))

        def fail_once(*_):
            monkeypatch.undo()
            raise StorageError("the disk is full")

        monkeypatch.setattr(stored, "renew", fail_once)
        any_site.pass_time(online.LEASE_MS)
        wait_until(lambda: names(any_site) == ["Sara"])


def test_an_offer_shows_its_makers_rating_in_the_game_on_offer(site):
    sara = site.account("Sara")
    saras = sara.me()["id"]
    with site.database.writing() as connection:
        current.put(connection, StoredRating(saras, "standard", 1612.4, 40, 0))
        current.put(connection, StoredRating(saras, "burkozel", 1388, 300, 0))
    for stake, rules in enumerate(("standard to=5", "burkozel seats=3", "georgian3"), start=5000):
        sara.offer(opponent="anyone", rules=rules, stake=stake)
    listed = sorted(ok(sara.get("/lobby"))["offers"], key=lambda offer: offer["stake"])
    shown = [(each["creator"]["rating"], each["creator"]["is_provisional"]) for each in listed]
    assert shown == [(1612, False), (1388, True), (None, False)]
    sara.me()
    assert wait_until(lambda: company(site)["players"])[0]["rating"] == 1612
