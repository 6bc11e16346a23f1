"""News that arrives between a press and its release does not take the tap away."""

from playwright.sync_api import expect

from tests.site import ok


def hold_down(player, selector):
    player(selector).hover()
    player.page.mouse.down()


def test_a_seat_is_taken_though_somebody_takes_another_meanwhile(visit, site):
    game = site.guest().offer(rules="burkozel seats=4")
    player = visit(f"/games/{game['id']}")
    hold_down(player, "#offer-seats [data-seat='2']")
    ok(site.guest().join(game, seat=1))
    expect(player("#offer-seats button")).to_have_count(2)
    player.page.mouse.up()
    expect(player("#offer-title")).to_have_text("You have a seat")
    assert player.game()["seat"] == 2


def test_an_empty_seat_keeps_the_focus_when_another_is_taken(visit, site):
    game = site.guest().offer(rules="burkozel seats=4")
    player = visit(f"/games/{game['id']}")
    player("#offer-seats [data-seat='2']").focus()
    ok(site.guest().join(game, seat=1))
    expect(player("#offer-seats button")).to_have_count(2)
    expect(player("#offer-seats [data-seat='2']")).to_be_focused()


def test_a_lobby_offer_is_opened_though_its_row_changes_meanwhile(visit, site):
    game = site.guest().offer(rules="burkozel seats=4", opponent="anyone")
    player = visit("/lobby")
    hold_down(player, "#offers .button")
    ok(site.guest().join(game, seat=1))
    expect(player("#offers")).to_contain_text("2 seats are free")
    player.page.mouse.up()
    expect(player("#offer-seats button")).to_have_count(2)
