"""A page tells the truth about who is at the browser, and about what has happened."""

import re

import pytest
from playwright.sync_api import expect

from tests import decks
from tests.browser.test_between_people import NOTE_SOCKETS
from tests.site import PASSWORD, QUIET_DECK, ok, seat_both, wait_until

_OFFLINE = ("ERR_INTERNET_DISCONNECTED", "ERR_FAILED", "WebSocket")


def recovers(site, player):
    expect(player("#recovery")).to_be_visible()
    body = {"name": "Omid", "recovery_code": player("#recovery-code").text_content()}
    return ok(site.client().post("/recoveries", json={**body, "password": "third password"}))


def signed_in(site, name):
    token = ok(site.client().post("/sessions", json={"name": name, "password": PASSWORD}))["token"]
    return site.client(headers={"Authorization": f"Bearer {token}"})


def test_signing_up_in_a_tab_from_before_the_first_game_keeps_that_game(visit):
    old = visit("/account")
    old.tab("/").deal(decks.DEALT_MOSCOW).verdict()
    old.submit("sign-up", name="Omid", password=PASSWORD)
    expect(old("#recovery")).to_be_visible()
    assert old.fetch("/me")["balance"] == "101000000.00"


def test_other_tabs_follow_a_sign_in_and_a_sign_out(visit, site):
    client = site.account("Omid")
    client.offer()
    front = visit()
    expect(front("#balance")).to_have_text("Balance: 100,000,000 rials")
    account = front.tab("/account")
    account.submit("sign-in", name="Omid", password=PASSWORD)
    expect(front("#balance")).to_have_text("Balance: 99,990,000 rials")
    account.submit("sign-out")
    account.press("#leave-anyway")
    expect(front("#balance")).to_have_text("Balance: 100,000,000 rials")


def test_a_sign_up_whose_answer_is_lost_still_shows_a_code(visit, site):
    player = visit("/account")
    player.lose_an_answer("**/accounts*")
    player.submit("sign-up", name="Omid", password=PASSWORD)
    assert recovers(site, player)


@pytest.mark.parametrize("reloads", [False, True])
def test_a_recovery_whose_answer_is_lost_still_shows_a_code(visit, site, reloads):
    typed = {"name": "Omid", "recovery_code": site.account("Omid").recovery_code}
    player = visit("/account")
    if reloads:
        player.page.route("**/recoveries*", lambda route: route.abort())
    player.lose_an_answer("**/recoveries*")
    player.press("#forgotten summary")
    player.submit("recover", **typed, password="second password")
    if reloads:
        expect(player("#connection")).not_to_be_empty()
        player.page.reload()
        player.page.unroute_all()
        player.press("#forgotten summary")
        player.submit("recover", **typed, password="second password")
    assert recovers(site, player)


def test_a_recovery_code_can_be_copied_and_one_that_was_not_kept_is_asked_after(visit):
    player = visit("/account", host="localhost", permissions=["clipboard-read", "clipboard-write"])
    player.submit("sign-up", name="Omid", password=PASSWORD)
    player.press("#recovery [data-copies]")
    expect(player("#recovery-code-copied")).to_have_text("Copied.")
    copied = player.page.evaluate("navigator.clipboard.readText()")
    assert copied == player("#recovery-code").text_content()
    player.page.reload()
    expect(player("#code-unkept")).to_be_visible()


def test_a_player_signed_out_in_mid_game_is_told_and_signs_back_in_to_it(visit, site):
    client = site.account("Omid")
    *_, game = seat_both(client, site.guest(), site.decks)
    player = visit("/rules", language="fa", by="touch").become(client).go(f"/games/{game['id']}")
    player.expected_errors = ("401", "WebSocket")
    expect(player("#resign")).to_be_visible()
    ok(signed_in(site, "Omid").post("/me/sign-out", json={"everywhere": True}))
    expect(player("#signed-out")).to_be_visible()
    expect(player("#table")).to_contain_class("is-watched")
    player.inspect("signed-out")
    player.press("#signed-out a")
    player.submit("sign-in", name="Omid", password=PASSWORD)
    expect(player("#resign")).to_be_visible()
    expect(player("#signed-out")).to_be_hidden()


def test_a_guest_who_signs_in_is_warned_of_their_running_game(visit, site):
    site.account("Omid")
    player = visit(language="fa", by="touch").deal(decks.TRUE_CLAIM)
    address = player.page.url
    player.go("/account").submit("sign-in", name="Omid", password=PASSWORD)
    expect(player("#leave-games")).to_be_visible()
    player.inspect("leave-games")
    player.press("#leave-games a")
    expect(player.page).to_have_url(address)
    assert player.await_turn()

    player.go("/account").submit("sign-in", name="Omid", password=PASSWORD)
    player.press("#leave-anyway")
    expect(player("#account-forms h1")).to_have_text("Omid")


def test_a_named_challenge_opened_while_signed_out_leads_through_signing_in(visit, site):
    site.account("سارا")
    offer = site.guest().offer(invite="سارا")
    player = visit(f"/games/{offer['id']}", language="fa", by="touch")
    expect(player("#offer-sign-in")).to_contain_text("سارا")
    player.inspect("challenge-signed-out")
    player.press("#offer-sign-in")
    player.submit("sign-in", name="سارا", password=PASSWORD)
    expect(player("#join")).to_be_visible()


@pytest.mark.parametrize("elsewhere", ["//bura.invalid", "/\\bura.invalid", "http://bura.invalid"])
def test_signing_in_leads_only_to_our_own_pages(visit, site, elsewhere):
    site.account("Omid")
    player = visit(f"/account?next={elsewhere}")
    player.submit("sign-in", name="Omid", password=PASSWORD)
    expect(player("#account-forms h1")).to_have_text("Omid")


@pytest.mark.parametrize("is_in_time", [True, False])
def test_a_move_made_offline_outlasts_a_reload(visit, site, is_in_time):
    mover, other, game = site.table(decks.TRUE_CLAIM)
    player = visit("/rules").become(mover)
    player.context.add_init_script(NOTE_SOCKETS)
    player.expected_errors = (*_OFFLINE, "409")
    player.go(f"/games/{game['id']}").await_turn()
    player.context.set_offline(True)
    player.page.evaluate("for (const socket of sockets) socket.close()")
    player.play("lead Ts As")
    expect(player("#connection")).to_contain_text("The connection is lost")
    player.page.close()
    if not is_in_time:
        ok(other.post(f"/games/{game['id']}/resign"))
    player.context.set_offline(False)
    back = player.tab(f"/games/{game['id']}")
    if is_in_time:
        wait_until(lambda: other.look(game)["view"]["table"] == ["Ts", "As"])
    else:
        expect(back("#connection")).to_contain_text("did not reach the site in time")


def test_an_old_result_shows_the_balance_of_its_day(visit, site):
    client = site.guest()
    site.decks += [decks.DEALT_MOSCOW] * 2
    old, _ = ok(client.create()), ok(client.create())
    player = visit("/rules").become(client).go(f"/games/{old['id']}")
    expect(player("#paid")).to_contain_text("Balance after this game: 100,010,000 rials")


def test_an_error_goes_once_its_cause_is_mended(visit, site):
    client = site.guest()
    held = [client.offer(stake="40000000") for _ in range(2)]
    player = visit("/rules").become(client).go("/")
    player.expected_errors = ("status of 4",)
    mends = [
        lambda: player("#stake").fill("5000"),
        lambda: player.press("[data-stake=least]"),
        lambda: ok(client.post(f"/games/{held[0]['id']}/cancel")),
    ]
    for mend in mends:
        player("#stake").fill("30000000")
        player.press("#deal")
        expect(player("#stake-refusal")).to_contain_text("more than your balance")
        mend()
        expect(player("#stake-refusal")).to_be_empty()

    player.go("/account").submit("sign-up", name="Omid", password="short")
    expect(player("#sign-up .refusal")).not_to_be_empty()
    player("#sign-up [name=password]").fill(PASSWORD)
    expect(player("#sign-up .refusal")).to_be_empty()


def test_two_tabs_keep_each_others_settings(visit):
    first = visit("/rules?lang=ru")
    second = first.tab("/rules?lang=fa")
    for tab, choice in ((first, "dark"), (second, "four")):
        tab.press("[data-opens=menu]")
        tab(f"input[value={choice}]").check()
    expect(second("input[value=dark]")).to_be_checked()
    first.page.reload()
    for name, value in (("data-theme", "dark"), ("data-pack", "four"), ("lang", "fa")):
        expect(first("html")).to_have_attribute(name, value)


def test_the_clock_does_not_follow_the_devices_time(visit, site):
    mover, _, game = site.table(QUIET_DECK, clock=True)
    player = visit("/rules").become(mover).go(f"/games/{game['id']}")
    clock = player("#my-plate .clock.is-running b")
    expect(clock).to_be_visible()
    with player.page.expect_response(f"**/games/{game['id']}?*"):
        player.page.evaluate(
            """() => {
              const { now } = Date, face = document.querySelector("#my-plate .clock");
              Date.now = () => now() + 3_600_000;
              window.shown = [];
              new MutationObserver(() => shown.push(face.firstChild.textContent))
                .observe(face, { childList: true });
            }"""
        )
    shown = wait_until(lambda: player.page.evaluate("shown"))
    assert all(re.fullmatch(r"0:[1-5]\d", each) for each in shown), shown
