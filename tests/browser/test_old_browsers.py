"""Browsers that lack something, and faults that are not the network's."""

import pytest
from playwright.sync_api import expect

from tests import decks


def open_with(visit, script, **options):
    player = visit("/rules", **options)
    player.context.add_init_script(script)
    return player.go("/")


def test_the_oldest_browsers_play_without_a_timeout_signal(visit):
    player = open_with(visit, "delete AbortSignal.timeout")
    assert player.deal(decks.DEALT_MOSCOW).verdict() == "won"
    expect(player("#too-old")).to_be_hidden()


def test_an_older_browser_is_told_so(visit):
    player = open_with(visit, "delete AbortSignal.prototype.throwIfAborted", language="fa")
    expect(player("#too-old")).to_be_visible()
    player.inspect("too-old")


def test_a_fault_in_a_script_is_not_called_a_lost_connection(visit):
    player = visit()
    expect(player("#commitment")).not_to_be_empty()
    player.page.evaluate("() => { window.AbortController = window.AbortSignal = undefined; }")
    player.press("#deal")
    expect(player("#connection")).to_contain_text("Something went wrong on this page")
    assert player.errors.pop()


def test_a_fault_in_the_site_is_not_called_a_lost_connection(visit, monkeypatch):
    player = visit()
    player.expected_errors = ("500",)
    monkeypatch.setattr("bura.cardroom.games.play.start_against_computer", None)
    player.press("#deal")
    expect(player("#stake-refusal")).to_contain_text("error 500")
    expect(player("#connection")).to_be_empty()


@pytest.mark.parametrize("admits_it", [True, False])
def test_blocked_cookies_are_named(visit, monkeypatch, admits_it):
    monkeypatch.setattr("bura.web.api.players.set_cookie", lambda *arguments: None)
    player = visit("/rules", language="fa")
    player.expected_errors = ("401",)
    if admits_it:
        player.context.add_init_script(
            "Object.defineProperty(navigator, 'cookieEnabled', { value: false })"
        )
    expect(player.go("/")("#stake-refusal")).to_contain_text("کوکی")
    player.inspect("no-cookies")


@pytest.mark.parametrize("language", ["fa", "en"])
def test_nothing_lies_under_the_notch_of_a_phone_on_its_side(visit, language):
    player = visit(size="sideways", language=language, by="touch")
    insets = {"left": 44, "right": 44, "bottom": 21}
    screen = player.context.new_cdp_session(player.page)
    screen.send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})
    player.deal(decks.TRUE_CLAIM).await_turn()
    player.inspect("notch")
    for part in (".brand", "[data-opens=menu]", "#my-plate", "#resign", "[data-kind=lead]"):
        box = player(part).bounding_box()
        assert 44 <= box["x"] <= box["x"] + box["width"] <= 740 - 44, part
        assert box["y"] + box["height"] <= 360 - 21, part
