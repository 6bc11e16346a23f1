"""The lobby's page follows changes, and takes an offer that came without its commitment."""

import json
import random
from itertools import islice

import pytest
from playwright.sync_api import expect

from bura.web.api.lobby_changes import change_text
from tests.browser.lines import Lines
from tests.lobbies import as_listed, changing_lobbies
from tests.site import ok

_APPLY_EACH = """async (texts) => {
  const { src } = document.querySelector("script[src$='/lobby.js']");
  const { changed } = await import(new URL("lobby-feed.js", src));
  let lobby;
  return texts.map((text) => (lobby = changed(lobby, JSON.parse(text))));
}"""


def test_the_page_makes_the_whole_lobby_of_any_changes(visit):
    lobbies = [*islice(changing_lobbies(random.Random(1)), 200)]
    texts = [change_text(old, new, 2) for old, new in zip([None, *lobbies], lobbies, strict=False)]
    assert visit("/lobby").page.evaluate(_APPLY_EACH, texts) == [*map(as_listed, lobbies)]


def test_rows_keep_their_places_through_changes_and_a_restart(visit, site):
    sara = site.account("Sara")
    first, second = (sara.offer(opponent="anyone", stake=each) for each in ("5000", "6000"))
    player, heard = visit("/rules"), []
    player.expected_errors += ("WebSocket", "ERR_CONNECTION")

    def listen(socket):
        if "/lobby/" in socket.url:
            socket.on("framereceived", lambda text: heard.append(json.loads(text)))

    def expect_rows(*offers):
        ids = [offer["id"] for offer in offers]
        expect(player("#offers li").last).to_have_attribute("data-game", ids[-1], timeout=20_000)
        expect(player("#offers li")).to_have_count(len(ids))
        assert [row.get_attribute("data-game") for row in player("#offers li").all()] == ids

    player.page.on("websocket", listen)
    player.go("/lobby")
    expect_rows(second, first)
    third = sara.offer(opponent="anyone", rules="georgian3")
    expect_rows(second, first, third)
    assert [each["offers"][1:] for each in heard if each.get("from") and "offers" in each] == [
        [0, 1]
    ]
    site.stop()
    site.start()
    ok(sara.post(f"/games/{first['id']}/cancel"))
    expect_rows(second, third, sara.offer(opponent="anyone", stake="7000"))


def test_a_nearby_offer_is_joined_with_its_commitment(visit, site):
    maker = site.guest()
    near = maker.offer(opponent="anyone", stake="2000000")
    player = visit("/lobby")
    player("#stake").fill("1000000")
    player.offer()
    with player.page.expect_request(f"**/games/{near['id']}/join*") as joining:
        player.press("#nearby li:first-child button")
    assert joining.value.post_data_json["commitment"] == near["commitment"]
    assert joining.value.response().ok


@pytest.mark.parametrize("language", ["fa", "en", "ru"])
def test_the_button_stands_still_while_the_counts_come_and_change(visit, site, language):
    player = visit("/rules", language=language, by="touch")
    lines = Lines(player, "lobby")
    lines.are_refused = True
    expect(player.go("/lobby")("#commitment")).not_to_be_empty()
    player.page.evaluate("document.fonts.ready")
    place = player("#deal").bounding_box()

    lines.are_refused = False
    expect(player("#lobby")).to_have_attribute("aria-busy", "false")
    assert player("#deal").bounding_box() == place
    sara = site.account("Sara")
    with sara.inbox():
        sara.offer(opponent="anyone")
        expect(player("#offers li")).to_have_count(1)
        expect(player("#people li")).to_have_count(1)
        assert player("#deal").bounding_box() == place
        player.inspect("lobby-counts")
