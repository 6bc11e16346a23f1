"""A slow answer for an address that the player has left is not shown."""

from playwright.sync_api import expect

from tests import decks
from tests.browser.lines import Lines
from tests.site import ok


def go_and_turn_back(player, game):
    """Go to the game and back again. Only then does the page get the game."""
    held, address = [], f"**/api/v1/games/{game['id']}?*"
    player.page.route(address, lambda route: held.append(route), times=1)
    player.go_without_loading(f"/games/{game['id']}")
    player.until(lambda: held)
    with player.page.expect_response("**/api/v1/me?*"):
        player.page.go_back()
    with player.page.expect_request_finished(lambda request: game["id"] in request.url):
        held[0].continue_()
    player.fetch("/health")


def test_the_front_page_stays_when_a_game_comes_late(visit, site):
    guest = site.guest()
    game = ok(guest.create())
    ok(guest.post(f"/games/{game['id']}/resign"))
    player = visit("/rules").become(guest).go("/")
    expect(player("#commitment")).not_to_be_empty()
    go_and_turn_back(player, game)
    assert (player("#deal").is_visible(), player("#table").is_visible()) == (True, False)


def test_a_table_stays_when_another_game_comes_late(visit, site):
    leader, _, game = site.table(decks.TRUE_CLAIM)
    other = ok(leader.post(f"/games/{leader.offer()['id']}/cancel"))
    player = visit("/rules").become(leader)
    lines = Lines(player)
    player.go(f"/games/{game['id']}").await_turn()
    go_and_turn_back(player, other)
    assert player("#table").is_visible()
    assert all(game["id"] in line.url for line in lines)
