"""The replay's address follows what is on show, as fast as browsers allow."""

import re

from playwright.sync_api import expect

from tests.study.games import long_draw

SAFARIS_CHANGES, SAFARIS_PERIOD_MS = 100, 30_000

# Reads the links in the same task as the key, so no timer can have run between them.
_PRESS = """(key) => {
  document.dispatchEvent(new KeyboardEvent("keydown", { key }));
  return [location.search, document.querySelector("a[hreflang=fa]").search];
}"""

_COUNT_CHANGES = """() => {
  window.changes = 0;
  const replace = history.replaceState.bind(history);
  history.replaceState = (...values) => { changes += 1; replace(...values); };
}"""


def open_at_move_3(visit, site):
    """On a clock that moves only when the test moves it."""
    player = visit("/rules", size="desktop")
    player.page.clock.install(time=0)
    player.go(f"/games/{long_draw(site, site.guest())['id']}/replay?move=3")
    expect(player("#graph .chart")).to_be_visible()
    player.page.evaluate("window.isPatient = true")
    player.page.clock.pause_at(3_600)
    return player


def test_a_reload_or_another_language_straight_after_a_step_keeps_the_place(visit, site):
    player = open_at_move_3(visit, site)
    for move in range(4, 14):
        address = f"?move={move}&seat=0"
        assert player.page.evaluate(_PRESS, "ArrowRight") == [address, f"{address}&lang=fa"]
    player.page.reload()
    expect(player("#place")).to_have_text("Move 13 of 18")


def test_steady_stepping_stays_within_safaris_limit_and_the_address_catches_up(visit, site):
    player = open_at_move_3(visit, site)
    player.page.evaluate(_COUNT_CHANGES)
    pause_ms = 250
    for key in ["ArrowRight", "ArrowLeft"] * (SAFARIS_PERIOD_MS // pause_ms // 2):
        player.page.evaluate(_PRESS, key)
        player.page.clock.run_for(pause_ms)
    assert player.page.evaluate("changes") <= SAFARIS_CHANGES

    for key in ("ArrowRight", "ArrowRight", "ArrowRight"):
        address, in_persian = player.page.evaluate(_PRESS, key)
    assert address != "?move=6&seat=0"
    assert in_persian == "?move=6&seat=0&lang=fa"
    player.page.evaluate("() => { navigator.share = async ({ url }) => { window.sent = url; }; }")
    player.press("#share")
    assert player.page.evaluate("sent").endswith("/replay?move=6&seat=0")
    player.page.clock.run_for(500)
    expect(player.page).to_have_url(re.compile(r"/replay\?move=6&seat=0$"))
