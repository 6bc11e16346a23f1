"""The player's own live channel, and offers that stand only while their maker follows it."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import cache

import pytest
from websockets.exceptions import ConnectionClosed

from bura.cardroom.games import clocks
from bura.cardroom.live import catching_up
from bura.cardroom.refusal import NotYet
from tests import decks
from tests.site import PASSWORD, QUIET_DECK, hear, ok, refusal, seat_both, wait_until


def hear_games(inbox, *wanted):
    """The next inbox whose games have exactly these fields, in order."""

    def suits(message):
        games = message["games"]
        return len(games) == len(wanted) and all(
            fields.items() <= game.items() for fields, game in zip(wanted, games, strict=True)
        )

    return hear(inbox, "me", suits)


def is_listed(site, offer):
    return offer["id"] in [each["id"] for each in ok(site.client().get("/lobby"))["offers"]]


def follow_a_challenge_to_its_end(here, there):
    player, other = here.account("Sara"), there.account("Omid")
    with player.inbox() as inbox:
        assert hear_games(inbox)["balance"] == "100000000.00"
        offer = other.offer(invite="Sara", clock=True)
        omid = {"name": "Omid", "is_bot": False}
        hear_games(inbox, {"id": offer["id"], "role": "invited", "opponent": omid})
        ok(other.post(f"/games/{offer['id']}/cancel"))
        hear_games(inbox)

        here.decks.append(QUIET_DECK)
        game = ok(other.join(player.offer(clock=True)))
        begun = hear_games(inbox, {"status": "playing", "is_your_turn": game["seat"] == 1})
        assert (begun["held"], begun["games"][0]["has_clock"]) == ("10000.00", True)
        ok((player, other)[1 - game["seat"]].act(game, "lead 6c"))
        hear_games(inbox, {"version": 2, "is_your_turn": game["seat"] == 0})

        ok(other.post(f"/games/{game['id']}/resign"))
        assert hear_games(inbox)["balance"] == "100010000.00"
        ok(other.post(f"/games/{game['id']}/rematch", json={"seed": "again"}))
        hear_games(inbox, {"role": "invited", "rematch_of": game["id"]})


def test_the_inbox_tells_of_challenges_games_turns_money_and_rematches(any_site):
    follow_a_challenge_to_its_end(any_site, any_site)


def test_it_tells_of_what_happens_on_another_server(two_sites):
    follow_a_challenge_to_its_end(*two_sites)


def test_it_catches_up_when_the_bus_loses_everything(two_sites, monkeypatch):
    here, there = two_sites
    monkeypatch.setattr(there.room.bus, "publish", lambda *_: None)
    player, other = here.account("Sara"), there.account("Omid")
    with player.inbox() as inbox:
        hear_games(inbox)
        other.offer(invite="Sara")
        hear_games(inbox, {"role": "invited"})
        body = {"name": "Sara", "password": PASSWORD}
        token = ok(there.client().post("/sessions", json=body))["token"]
        elsewhere = there.client(headers={"Authorization": f"Bearer {token}"})
        ok(elsewhere.post("/me/sign-out", json={"everywhere": True}))
        hear(inbox, "error", code="not_signed_in")
        with pytest.raises(ConnectionClosed):
            inbox.recv(30)


def test_it_is_the_same_whatever_the_cards_are(site):
    def first_item(deck):
        player, *_ = seat_both(site.guest(), site.guest(), site.decks, deck)
        with player.inbox() as inbox:
            (item,) = hear(inbox, "me")["games"]
        return {name: item[name] for name in item.keys() - {"id", "role", "left_ms"}}

    assert first_item(QUIET_DECK) == first_item(decks.TRUE_CLAIM)


def test_an_attended_offer_can_be_taken_only_while_its_maker_is_there(any_site):
    maker, joiner = any_site.guest(), any_site.guest()
    with maker.inbox() as inbox:
        hear(inbox, "me")
        offer = maker.offer(opponent="anyone", attended=True)
        assert is_listed(any_site, offer)
    wait_until(lambda: not is_listed(any_site, offer))
    refused = joiner.join(offer)
    # Released programs know this code, and look for another offer.
    assert refusal(refused) == (409, "offer_gone")
    assert "away" in refused.json()["message"]
    assert joiner.me()["held"] == "0.00"

    with maker.inbox():
        wait_until(lambda: is_listed(any_site, offer))
        assert ok(joiner.join(offer))["status"] != "open"


def test_it_lapses_soon_after_its_maker_has_gone_and_no_other_offer_does(any_site):
    any_site.stop_clock()
    maker = any_site.guest()
    attended = maker.offer(clock=True, attended=True)
    others = [maker.offer(opponent="anyone"), maker.offer(attended=True)]
    any_site.pass_time(clocks.ATTENDANCE_MS + clocks.LONGEST_ABSENCE_MS + 1_000)
    assert wait_until(lambda: maker.look(attended)["outcome"])["reason"] == "expired"
    assert [ok(any_site.guest().join(offer))["version"] for offer in others] == [1, 1]


def test_a_maker_who_answers_the_roll_call_keeps_the_offer_on_every_server(two_sites):
    here, there = two_sites
    maker = here.guest()
    with maker.inbox() as inbox:
        offer = maker.offer(opponent="anyone", attended=True)
        hear(inbox, "roll_call")
        inbox.send(json.dumps({"type": "ping"}))
        hear(inbox, "pong")
        there.clock_offset_ms += 4 * clocks.LONGEST_ABSENCE_MS  # downtime, which costs no offer
        here.clock_offset_ms = there.clock_offset_ms
        wait_until(lambda: is_listed(there, offer))
        assert ok(there.guest().join(offer))["version"] == 1


def test_a_sleeping_phones_offer_waits_but_cannot_be_taken(site):
    maker = site.guest()
    with maker.inbox() as inbox:
        offer = maker.offer(opponent="anyone", attended=True)
        wait_until(lambda: not is_listed(site, offer))
        site.stop_clock().pass_time(2 * clocks.LONGEST_ABSENCE_MS)
        assert refusal(site.guest().join(offer)) == (409, "offer_gone")
        inbox.send(json.dumps({"type": "ping"}))
        wait_until(lambda: is_listed(site, offer))


def test_a_join_waits_for_a_maker_who_is_between_two_pages(site, monkeypatch):
    site.stop_clock()
    maker = site.guest()
    offer = maker.offer(opponent="anyone", attended=True)
    site.pass_time(clocks.ATTENDANCE_MS)

    def open_the_next_page(*refused, **because):
        threads.submit(lambda: next_page().send(json.dumps({"type": "ping"})))
        return NotYet(*refused, **because)

    with ExitStack() as stack, ThreadPoolExecutor(1) as threads:
        next_page = cache(lambda: stack.enter_context(maker.inbox()))
        monkeypatch.setattr("bura.cardroom.games.seating.NotYet", open_the_next_page)
        assert ok(site.guest().join(offer))["version"] == 1


def test_a_flood_of_challenges_does_not_hide_the_newest(site, monkeypatch):
    monkeypatch.setattr("bura.cardroom.live.inbox._MOST_LISTED", 2)
    player, pest = site.account("Sara"), site.guest()
    for _ in range(3):
        site.clock_offset_ms += 1
        newest = pest.offer(invite="Sara")
    with player.inbox() as inbox:
        assert hear(inbox, "me")["games"][0]["id"] == newest["id"]


@pytest.fixture
def by_the_bus_alone(monkeypatch):
    """For sites that start after it."""
    monkeypatch.setattr(catching_up, "_CHECK_SECONDS", 600)


def test_a_page_at_a_table_is_not_told_its_moves_twice(by_the_bus_alone, two_sites):
    here, there = two_sites
    first, second, game = here.table()

    def say(inbox, **message):
        """What was sent before the site had dealt with the message."""
        inbox.send(json.dumps(message))
        inbox.send('{"type": "ping"}')
        return [*iter(lambda: json.loads(inbox.recv(30)), {"type": "pong"})]

    with second.inbox() as near, there.client(headers=second.headers).inbox() as far:
        for inbox in (near, far):
            hear_games(inbox, {"version": 1})
        game = ok(first.act(game, "lead 6c"))
        for inbox in (near, far):
            hear_games(inbox, {"is_your_turn": True})
            say(inbox, type="at", game=game["id"])
        ok(second.act(game, "beat 7c"))
        for inbox in (near, far):
            assert say(inbox, type="at", game=game["id"]) == []
            inbox.send('{"type": "at", "game": null}')
            hear_games(inbox, {"version": 3})
            say(inbox, type="at", game=game["id"])
        ok(first.post(f"/games/{game['id']}/resign"))
        for inbox in (near, far):
            hear_games(inbox)
            assert say(inbox, type="at", game=7)[0]["code"] == "bad_field"
