"""A guest who comes back after being cleared."""

from playwright.sync_api import expect

from tests.api.test_idle_guests import LONG_ENOUGH_MS, sweep
from tests.site import together, wait_until


def test_a_cleared_guest_becomes_a_new_one_and_is_not_told_to_sign_in(visit, site):
    site.stop_clock()
    player = visit()
    wait_until(lambda: player.page.evaluate("() => localStorage['bura.wasGuest']"))
    old = player.token()
    wait_until(lambda: site.room.feeds.sockets)
    player.page.goto("about:blank")
    wait_until(lambda: not site.room.feeds.sockets)  # an open page counts as a visit
    site.pass_time(LONG_ENOUGH_MS)
    together(lambda: sweep(site))  # Playwright keeps an event loop running on this thread

    assert player.go("/").deal().await_turn()
    assert player.token() != old
    expect(player("#signed-out")).to_be_hidden()
