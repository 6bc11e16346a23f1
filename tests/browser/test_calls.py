"""The site calls a player on every page, and an offer stands only while its maker is there."""

import re

import pytest
from playwright.sync_api import expect

from bura.cardroom.games import clocks
from tests import decks
from tests.browser.pairs import by_seat
from tests.site import QUIET_DECK, ok, refusal, seat_both, wait_until


def offer_of(visitor):
    return {"id": visitor.offer().rsplit("/", 1)[1]}


def be_quicker(site):
    def take_the_seat(route):
        ok(site.guest().join({"id": route.request.url.split("/")[-2]}))
        route.continue_()

    return take_the_seat


@pytest.mark.parametrize("place", ["rules", "table"])
def test_a_seeker_who_has_wandered_off_is_called_to_their_game(visit, site, place):
    player = visit("/lobby", language="fa", by="touch")
    offer = offer_of(player)
    if place == "rules":
        player.go("/rules")
    else:
        player.go("/").deal(decks.TRUE_CLAIM).await_turn()
    expect(player("#call")).to_contain_text("پیشنهاد شما باز است")

    player.press("[data-opens=menu]")
    site.decks.append(QUIET_DECK)
    other = site.account("Omid")
    game = ok(other.join(offer))
    if game["seat"] == 0:
        expect(player("#call")).to_contain_text("بازی شما با Omid شروع شد")
        ok(other.act(game, "lead 6c"))
    expect(player("#call [role=timer]")).to_have_text(re.compile("^[۰۱]:"))
    player.inspect(f"called-{place}")
    player.press("#call a")
    assert player.await_turn()
    assert player.game()["id"] == offer["id"]
    expect(player("#call")).to_be_hidden()


@pytest.mark.parametrize("path", ["/history", "/leaderboard", "/learn", "/lesson", "/nowhere"])
def test_a_challenge_shows_on_a_page_with_no_stake_box(visit, site, path):
    player = visit("/rules", size="desktop").become(site.account("Sara"))
    player.expected_errors = ("404",)
    player.go(path)
    other = site.account("Omid")
    offer = other.offer(invite="Sara", rules="standard bura_wins=trick")
    expect(player("#call strong")).to_have_text("Omid challenges you")
    expect(player("#call small")).to_have_text("10,000 rials — Bura wins only the trick")
    player.inspect("challenged")
    ok(other.post(f"/games/{offer['id']}/cancel"))
    expect(player("#call")).to_be_hidden()


def test_a_call_that_is_waved_away_comes_back_only_with_news(visit, site):
    leader, second, game = site.table(decks.MOLODKA_CLAIM)
    player = visit("/rules").become(second).go("/rules")
    player.press("#call button")
    expect(player.go("/lobby")("#inbox")).to_be_visible()
    expect(player.go("/rules")("#call")).to_be_hidden()
    ok(leader.act(game, "lead Ts As"))
    expect(player("#call strong")).to_have_text("Your turn against a guest")
    ok(leader.post(f"/games/{game['id']}/resign"))
    expect(player("#call strong")).to_have_text("You won your game")
    ok(leader.post(f"/games/{game['id']}/rematch", json={"seed": "again"}))
    expect(player("#call strong")).to_have_text("A guest offers a rematch")


def test_the_balance_is_live(visit, site):
    client = site.guest()
    player = visit("/rules").become(client).go("/friend")
    expect(player("#balance")).to_have_text("Balance: 100,000,000 rials")
    client.offer()
    expect(player("#balance")).to_have_text("Balance: 99,990,000 rials")
    expect(player("#commitment")).to_have_text(client.me()["commitment"])


def test_an_offer_whose_pages_are_closed_cannot_be_taken_and_soon_lapses(visit, site):
    maker, other = visit("/lobby"), site.guest()
    offer = offer_of(maker)
    maker.page.close()
    wait_until(lambda: not ok(other.get("/lobby"))["offers"], seconds=15)
    assert refusal(other.join(offer)) == (409, "offer_gone")
    site.stop_clock().pass_time(clocks.LONGEST_ABSENCE_MS)
    assert wait_until(lambda: other.look(offer)["outcome"])["reason"] == "expired"
    back = maker.tab(f"/games/{offer['id']}")
    expect(back("#why-lapsed")).to_be_visible()


def test_two_who_are_left_waiting_on_the_same_terms_are_paired(visit, site):
    early, late = visit("/lobby"), visit("/lobby")
    first = offer_of(early)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(clocks, "RESERVATION_MS", 60_000)
        ok(site.guest().post("/pairings", json={"stake": "1000000", "seed": "never-comes"}))
    assert offer_of(late) != first
    expect(late("#cancel")).to_be_visible()
    site.decks.append(QUIET_DECK)
    site.stop_clock().pass_time(60_000)
    by_seat(early, late)
    assert early.page.url == late.page.url
    for player in (early, late):
        assert player.fetch("/me")["held"] == "1000000.00"
        expect(player("#call")).to_be_hidden()


def test_a_seeker_who_is_beaten_to_many_seats_still_ends_waiting(visit, site):
    for _ in range(4):
        site.guest().offer(opponent="anyone", stake="1000000")
    player = visit("/lobby")
    player.expected_errors = ("409",)
    player.page.route("**/join*", be_quicker(site))
    player.offer()
    expect(player("#offer-title")).to_have_text("Waiting for an opponent")


def test_a_waiting_player_who_is_beaten_to_a_seat_is_not_given_a_second_stake(visit, site):
    client = site.guest()
    own = client.offer(opponent="anyone", stake="1000000")
    for _ in range(2):
        site.guest().offer(opponent="anyone", stake="1000000")
    player = visit("/rules").become(client).go("/lobby")
    player.expected_errors = ("409",)
    expect(player("#inbox")).to_be_visible()
    player.page.route("**/join*", be_quicker(site), times=1)
    assert offer_of(player)["id"] == own["id"]
    assert client.me()["held"] == "1000000.00"


def test_the_lobby_lists_your_own_offer_and_game_as_yours(visit, site):
    client = site.guest()
    seat_both(client, site.guest(), site.decks, opponent="anyone")
    client.offer(opponent="anyone")
    player = visit("/rules").become(client).go("/lobby")
    expect(player("#offers strong")).to_have_text("Your offer")
    expect(player("#offer-count")).to_have_text("Only your offer is open")
    expect(player("#running .button")).to_have_text("Go to it")
    player.inspect("lobby-own")


def test_a_running_clock_is_never_out_of_sight_and_a_loss_on_time_is_told(visit, site):
    site.stop_clock()
    mover, *_ = site.table(clock=True)
    player = visit("/rules", language="fa").become(mover)
    player.page.evaluate("localStorage.setItem('bura.signedOut', 'true')")
    expect(player.go("/rules")("#call [role=timer]")).to_be_visible()
    expect(player("#call button")).to_be_hidden()
    player.page.close()
    site.pass_time(clocks.MOVE_MS + clocks.RESERVE_MS)
    wait_until(lambda: mover.me()["held"] == "0.00")
    back = player.tab("/history")
    for path in ("/rules", "/"):
        expect(back("#call strong")).to_have_text("وقتتان تمام شد و بازی را باختید")
        back.go(path)
    back.inspect("lost-on-time")
    back.press("#call a")
    assert back.verdict() == "lost"
    expect(back.go("/rules")("#signed-out")).to_be_visible()
