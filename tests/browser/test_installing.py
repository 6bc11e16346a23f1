"""The site on a phone's home screen."""

import struct

import pytest
from playwright.sync_api import expect

from tests import decks
from tests.site import wait_until

_KEPT = """async () => {
  const opened = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
  const requests = await Promise.all(opened.map((cache) => cache.keys()));
  return requests.flat().map(({ url }) => url.split("/").at(-1)).sort();
}"""

_STAY_BUSY = "addEventListener('message', (event) => event.waitUntil(new Promise(() => {})))"


@pytest.fixture
def browser(whole_browser):
    """The headless shell installs nothing, and so would find no fault with any manifest."""
    return whole_browser


def installed(visit, **options):
    player = visit(host="127.0.0.1", **options)  # a service worker needs a secure origin
    player.page.wait_for_function("() => navigator.serviceWorker.controller")
    return player


def test_chromium_accepts_the_manifest_and_every_icon_has_its_size(visit, site):
    player = installed(visit, language="fa")
    tools = player.context.new_cdp_session(player.page)
    assert tools.send("Page.getAppManifest")["errors"] == []
    faults = tools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {fault["errorId"] for fault in faults} <= {"in-incognito"}

    client = site.client()
    manifest = client.get(site.url + player("[rel=manifest]").get_attribute("href")).json()
    assert (manifest["name"], manifest["dir"], manifest["display"]) == ("بورا", "rtl", "standalone")
    assert {icon["purpose"] for icon in manifest["icons"]} == {"any", "maskable"}
    apple = {"src": player("[rel=apple-touch-icon]").get_attribute("href"), "sizes": "180x180"}
    for icon in (*manifest["icons"], apple):
        width, height = struct.unpack(">II", client.get(site.url + icon["src"]).content[16:24])
        assert f"{width}x{height}" == icon["sizes"]


def test_with_the_site_away_a_plain_page_shows_and_nothing_of_a_game_is_kept(visit, site):
    player = installed(visit, language="fa")
    player.expected_errors = ("ERR_CONNECTION", "WebSocket")
    player.deal(decks.TRUE_CLAIM).await_turn()
    assert player.page.evaluate(_KEPT) == ["icon.svg", "offline.css", "offline?lang=fa"]
    assert [cookie["name"] for cookie in player.context.cookies()] == ["bura_token"]

    site.stop()
    try:
        player.page.reload()
        expect(player("h1")).to_have_text("ارتباط برقرار نیست")
        expect(player("body")).to_have_css("background-color", "rgb(11, 47, 46)")
        player.inspect("offline")
        assert player.page.evaluate("fetch('/api/v1/me').then(() => 'kept', () => 'no')") == "no"
    finally:
        site.start()
    player.press("a")
    assert player.await_turn()

    player.page.get_by_role("link", name="English").click()
    wait_until(lambda: player.page.evaluate(_KEPT)[2:] == ["offline?lang=en"])


def test_the_plain_page_follows_the_language_while_the_new_worker_still_waits(visit, site):
    player = installed(visit, language="fa")
    player.expected_errors = ("ERR_CONNECTION", "WebSocket", "initial evaluation")
    # A request at the moment of handing over holds the new worker back too, but only by chance.
    player.context.service_workers[0].evaluate(_STAY_BUSY)
    player.page.evaluate("navigator.serviceWorker.controller.postMessage('')")
    player.go("/rules?lang=en")
    wait_until(lambda: player.page.evaluate(_KEPT)[2:] == ["offline?lang=en"])

    site.stop()
    try:
        player.page.reload()
        expect(player("h1")).to_have_text("No connection")
        expect(player("body")).to_have_css("background-color", "rgb(11, 47, 46)")
        assert player.page.evaluate("navigator.serviceWorker.controller.scriptURL").endswith("=fa")
    finally:
        site.start()
