"""At a table for two: lost connections, tabs, clocks, phrases and spectators."""

import re

import pytest
from playwright.sync_api import expect

from tests import decks
from tests.browser.pairs import play_out, sit_down
from tests.site import ok, wait_until

OFFLINE = ("ERR_INTERNET_DISCONNECTED", "WebSocket")

# Chromium's offline mode leaves open sockets alone, so these are cut or deafened by hand.
NOTE_SOCKETS = """
window.sockets = [];
window.WebSocket = class extends WebSocket {
  constructor(url) { super(url); sockets.push(this); }
};
"""
_HALF_OPEN = "for (const socket of sockets) Object.assign(socket, { onmessage: null, send() {} })"


@pytest.fixture
def seated(visit, site):
    """One browser in seat 1, against a program in seat 0."""

    def sit(deck=decks.MOLODKA_CLAIM, terms=None, **options):
        leader, second, game = site.table(deck, **terms or {})
        player = visit("/rules", **options).become(second)
        player.context.add_init_script(NOTE_SOCKETS)
        expect(player.go(f"/games/{game['id']}")("#their-plate .presence")).to_have_attribute(
            "data-state", "away"
        )
        return player, leader, game

    return sit


def set_hidden(player, is_hidden):
    player.page.evaluate(
        """(value) => {
          Object.defineProperty(document, "hidden", { value, configurable: true });
          document.dispatchEvent(new Event("visibilitychange"));
        }""",
        is_hidden,
    )


def test_a_player_who_goes_offline_in_mid_trick_plays_once_and_finishes(visit):
    host, guest = visit("/friend"), visit(by="touch")
    for player in (host, guest):
        player.context.add_init_script(NOTE_SOCKETS)
        player.expected_errors = OFFLINE
    first, second = sit_down(host, guest, decks.MOLODKA_CLAIM)
    first.play("lead Ts As")
    second.await_turn()

    second.context.set_offline(True)
    second.page.evaluate("for (const socket of sockets) socket.close()")
    second.play("discard Tc Td")
    expect(second("#connection")).to_contain_text("The connection is lost")
    expect(first("#their-plate .presence")).to_have_text("away")
    assert first.game()["version"] == 2

    second.context.set_offline(False)
    expect(first("#my-plate")).to_contain_text("21 of 31")
    expect(first("#their-plate .presence")).to_have_text("here")
    expect(second("#connection")).to_be_empty()
    assert first.game()["version"] == 3
    assert play_out([first, second]) in (["won", "lost"], ["lost", "won"])


def test_a_posted_move_whose_answer_is_lost_is_played_once(seated):
    player, leader, game = seated()
    player.expected_errors = ("ERR_FAILED",)
    sent = []

    def lose_the_first_answer(route):
        sent.append(route.request.headers["idempotency-key"])
        if len(sent) > 1:
            return route.continue_()
        headers = {"Idempotency-Key": sent[0], "Cookie": route.request.header_value("cookie")}
        path = f"/games/{game['id']}/actions"
        ok(player.site.client().post(path, json=route.request.post_data_json, headers=headers))
        return route.abort()

    player.page.route("**/actions*", lose_the_first_answer)
    ok(leader.act(game, "lead Ts As"))
    player.await_turn()
    player.page.evaluate(_HALF_OPEN)
    with player.page.expect_response("**/actions*") as retried:
        player.play("discard Tc Td")
    assert retried.value.status == 200
    assert sent == [sent[0]] * 2
    expect(player("#prompt")).to_have_text("Your opponent is thinking…")
    assert leader.look(game)["version"] == 3


def test_a_phone_that_wakes_on_a_half_open_socket_catches_up(seated):
    player, leader, game = seated()
    set_hidden(player, True)
    player.page.evaluate(_HALF_OPEN)
    ok(leader.act(game, "lead Ts As"))
    expect(player("#trick-text")).to_be_empty()
    set_hidden(player, False)
    expect(player("#trick-text")).to_have_text("On the table: 10 of spades and ace of spades.")
    assert player.page.evaluate("sockets.filter(({ url }) => url.includes('/games/')).length") == 2


def test_two_tabs_agree_and_closing_one_is_not_leaving(visit):
    first, second = sit_down(visit("/friend"), visit(), decks.MOLODKA_CLAIM)
    other = second.context.new_page()
    other.goto(second.page.url)
    first.play("lead Ts As")
    expect(other.locator("[data-kind=discard]")).to_be_visible()
    second.play("discard Tc Td")
    expect(other.locator("#their-plate")).to_contain_text("21 of 31")
    expect(other.locator("#actions")).to_have_attribute("aria-busy", "true")

    other.close()
    first.play("lead 6d")
    second.await_turn()
    expect(first("#their-plate .presence")).to_have_text("here")
    second.page.close()
    expect(first("#their-plate .presence")).to_have_text("away")


def test_a_tab_in_the_background_calls_its_player_back(seated):
    player, leader, game = seated()
    player.listen()
    set_hidden(player, True)
    ok(leader.act(game, "lead Ts As"))
    expect(player.page).to_have_title(re.compile("Your turn"))
    wait_until(lambda: player.page.evaluate("'sounded' in window"))
    set_hidden(player, False)
    expect(player.page).to_have_title("Bura")


def test_the_clock_runs_into_the_reserve_and_then_loses_the_game(seated, site):
    site.stop_clock()
    player, leader, game = seated(terms={"clock": True}, language="fa")
    expect(player("#my-plate .clock")).to_have_text("۰:۳۰+۱:۰۰")
    ok(leader.act(game, "lead Ts As"))
    expect(player("#my-plate .clock.is-running b")).to_have_text(re.compile("^۰:[۱۲]"))
    player.await_turn()
    player.inspect("clock")

    def left_ms():
        return leader.look(game)["clock"]["left_ms"]

    def seconds_shown():
        minutes, seconds = player("#my-plate .clock b").text_content().split(":")
        return 60 * int(minutes) + int(seconds)

    site.pass_time(left_ms() - 40_000)
    player.page.reload()
    expect(player("#my-plate .clock.is-low")).to_contain_text("ذخیره")
    before = seconds_shown()
    site.clock_offset_ms += 3_600_000  # downtime, which the site gives back with some grace
    wait_until(lambda: seconds_shown() > before)
    site.pass_time(left_ms() + 60_000)
    assert player.verdict() == "lost"
    expect(player("#why")).to_have_text("وقت شما تمام شد.")
    expect(player("#my-plate .clock")).to_be_hidden()


def test_a_phrase_arrives_in_the_readers_language_unless_they_hide_it(visit):
    persian, russian = visit("/friend", language="fa"), visit(language="ru", size="desktop")
    sit_down(persian, russian, decks.TRUE_CLAIM, clock=True)
    expect(persian("#their-plate .presence")).to_have_text("حاضر")
    persian.press("#say")
    persian.inspect("phrases")
    persian.press("[data-phrase=good_luck]")
    expect(russian(".bubble.their")).to_have_text("Удачи!")
    russian.inspect("phrase")

    russian.press("#say")
    russian("#hush").check()
    persian.press("#say")
    persian.press("[data-phrase=oops]")
    expect(persian(".said")).to_have_count(2)
    russian.press("[data-phrase=thanks]")
    expect(russian(".said")).to_have_text(["Гость: Удачи!", "Вы: Спасибо!"])

    russian.press("#resign")
    russian.press("#resign-anyway")
    assert persian.verdict() == "won"
    expect(persian.go("/history")(".games li")).to_contain_text("مهمان · حریف تسلیم شد")


def test_a_spectator_sees_only_what_both_players_know(visit, site):
    first, second, game = site.table(decks.TRUE_CLAIM)
    watcher = visit("/rules")
    frames = []
    watcher.page.on("websocket", lambda socket: socket.on("framereceived", frames.append))
    watcher.go(f"/games/{game['id']}")
    expect(watcher("#spectators")).to_have_attribute("aria-label", "1 spectator")
    game = ok(second.act(ok(first.act(game, "lead Ts As")), "discard Tc Td"))
    expect(watcher("#log")).to_contain_text("Guest 1 takes the trick: 21 points face up.")
    for control in ("#actions", "#resign", "#say"):
        expect(watcher(control)).to_be_hidden()
    watcher.inspect("spectator")
    drawn = set(re.findall(r"cards\.svg#(\w\w)\b", watcher("#table").inner_html()))
    heard = set(re.findall(r'"([6-9TJQKA][cdhs])"', "".join(frames)))
    assert drawn == heard == {"Ts", "As", "6h"}

    ok(first.act(first.look(game), "claim"))
    expect(watcher("#verdict")).to_have_text("Guest 1 wins")
    expect(watcher("#again")).to_be_hidden()
    watcher.inspect("spectator-result")
