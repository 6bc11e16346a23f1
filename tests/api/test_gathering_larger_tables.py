"""Tables of three and four: who is sent to one, and who is unseated for being away."""

import time
from collections import Counter

import pytest

from bura.cardroom.games import clocks
from bura.store import offers
from tests.larger_tables import FOUR, STAKED, THREE, UNTOUCHED, post
from tests.site import (
    hear,
    ok,
    purse,
    refusal,
    seat_all,
    together,
    wait_until,
)


def test_pairing_fills_one_table_and_the_lobby_counts_its_seats(any_site):
    site = any_site
    players, terms = (
        [site.guest() for _ in range(4)],
        {"stake": "10000", "seed": "s", "rules": FOUR},
    )
    offer = ok(players[0].post("/pairings", json=terms))
    for empty, player in zip((3, 2, 1), players[1:], strict=True):
        assert [it["empty_seats"] for it in ok(player.get("/lobby"))["offers"]] == [empty]
        assert ok(player.post("/pairings", json=terms))["id"] == offer["id"]
        if ok(player.join(offer))["status"] == "open":
            assert ok(player.post("/pairings", json=terms))["role"] == "opponent"
    assert len(ok(players[0].get("/lobby"))["games"][0]["players"]) == 4


def test_a_crowd_that_asks_at_once_is_sent_to_as_few_tables_as_hold_it(any_site):
    site, terms = any_site.stop_clock(), {"stake": "10000", "seed": "s", "rules": FOUR}
    crowd = [site.guest() for _ in range(9)]
    found = together(*(lambda it=it: ok(it.post("/pairings", json=terms)) for it in crowd))
    assert sorted(Counter(offer["id"] for offer in found).values()) == [1, 4, 4]
    sent = [(it, offer) for it, offer in zip(crowd, found, strict=True) if offer["seat"] is None]
    assert all(ok(it.post("/pairings", json=terms))["id"] == offer["id"] for it, offer in sent)
    together(*(lambda it=it, offer=offer: ok(it.join(offer)) for it, offer in sent))
    lobby = ok(crowd[0].get("/lobby"))
    assert (len(lobby["games"]), [it["empty_seats"] for it in lobby["offers"]]) == (2, [3])


def test_a_host_with_company_is_not_sent_to_another_table(site):
    host, _ = players = [site.guest(), site.guest()]
    offer = seat_all(players, rules=FOUR, opponent="anyone")
    other = site.guest().offer(rules=FOUR, opponent="anyone")
    assert ok(post(host, offer, "pair"))["id"] == offer["id"]
    assert refusal(host.join(other, instead_of=offer["id"])) == (409, "offer_gone")
    assert host.look(offer)["status"] == "open"


def test_a_bot_that_takes_any_lobby_offer_is_kept_from_a_table_that_it_must_wait_at(site):
    bot, host = site.account("Robot", is_bot=True), site.guest()
    tables = [host.offer(rules=FOUR, opponent="anyone") for _ in range(3)]
    assert refusal(bot.join(tables[0])) == (422, "unsupported_rules")
    ok(bot.join(ok(bot.post("/pairings", json={"stake": "10000", "seed": "s", "rules": FOUR}))))
    empty = [offer for offer in tables if bot.look(offer)["seat"] is None]
    ok(bot.join(empty[0], seat=1))
    ok(bot.post("/me/rules", json={"rules": [FOUR]}))
    ok(bot.join(empty[1]))


def test_no_clock_starts_without_a_player_and_an_absent_one_is_soon_unseated(any_site):
    site = any_site
    site.stop_clock()
    host, absent, last = (site.guest() for _ in range(3))
    offer = host.offer(rules=THREE, clock=True)
    ok(absent.join(offer, attended=True))
    site.pass_time(clocks.ATTENDANCE_MS + clocks.PAGE_TURN_MS)
    assert refusal(post(host, offer, "fill")) == (409, "player_away")
    site.pass_time(clocks.LONGEST_ABSENCE_MS)
    wait_until(lambda: purse(absent) == UNTOUCHED)
    assert ok(last.join(offer))["status"] == "open"


def test_the_last_to_come_displaces_a_player_who_is_away_but_waits_for_a_host(any_site):
    site = any_site.stop_clock()
    host, absent, last = (site.guest() for _ in range(3))
    deserted = host.offer(rules=THREE, clock=True, attended=True)
    ok(site.guest().join(deserted))
    offer = host.offer(rules=THREE, clock=True)
    ok(absent.join(offer, attended=True))
    site.pass_time(clocks.ATTENDANCE_MS + clocks.PAGE_TURN_MS)
    assert refusal(last.join(deserted)) == (409, "player_away")
    game = ok(last.join(offer))
    assert (game["status"], game["seat"], game["seats"][1]) == ("open", 2, None)
    assert (purse(absent), purse(last)) == (UNTOUCHED, STAKED)


@pytest.mark.slow
def test_a_phone_that_sleeps_with_its_socket_open_loses_its_seat(site, monkeypatch):
    monkeypatch.setattr(clocks, "ATTENDANCE_MS", 50)
    site.stop_clock()
    sleeper, offer = site.guest(), site.guest().offer(rules=THREE, clock=True)
    with sleeper.inbox() as inbox:
        ok(sleeper.join(offer, attended=True))
        hear(inbox, "roll_call")
        for _ in range(2):  # a round apart, so that a renewal would show
            site.pass_time(clocks.LONGEST_ABSENCE_MS // 2 + 100)
            time.sleep(1.2)
        hear(inbox, "me", games=[], held="0.00")


def test_a_seat_is_kept_while_its_player_follows_their_inbox(any_site):
    site = any_site
    site.stop_clock()
    host, present, last = (site.guest() for _ in range(3))
    offer = host.offer(rules=THREE, clock=True)
    with present.inbox() as inbox:
        ok(present.join(offer, attended=True))
        site.pass_time(clocks.ATTENDANCE_MS + clocks.PAGE_TURN_MS)

        def is_renewed():
            inbox.send('{"type": "ping"}')
            hear(inbox, "pong")
            with site.database.reading() as connection:
                return offers.attended(connection)[0].attended_until_ms > site.runtime.now_ms()

        wait_until(is_renewed)
        assert ok(last.join(offer))["status"] == "playing"
