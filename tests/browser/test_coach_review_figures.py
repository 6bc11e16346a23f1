"""Where a review opens, what its figures add up to, and passing it on."""

import re

import pytest
from playwright.sync_api import expect

from tests import decks
from tests.browser.test_coach_reviews import as_player
from tests.site import ok
from tests.study.games import long_draw, play, rash_claim, resigned


def figures(player, selector):
    texts = player(selector).all_text_contents()
    return [float(text.replace("−", "-").rstrip("%")) for text in texts]


def pasted(player):
    player.page.evaluate("document.body.append(document.createElement('textarea'))")
    player("body > textarea").press("ControlOrMeta+V")
    return player("body > textarea").input_value()


def test_a_review_opens_on_the_readers_costliest_move_and_lists_each_loss(visit, site):
    client = site.guest()
    game = long_draw(site, client)
    decisions = ok(client.get(f"/games/{game['id']}/review"))["decisions"]
    worst = max((each for each in decisions if each["seat"] == 0), key=lambda each: each["loss"])
    assert worst["index"] > 0
    player = as_player(visit, client, f"/games/{game['id']}/replay", size="desktop")
    expect(player("#place")).to_have_text(f"Move {worst['index'] + 1} of 18")
    expect(player(".cost")).to_contain_text("The costliest move.")
    losses = [-100 * each["loss"] for each in decisions if each["loss"]]
    assert figures(player, "#moves .loss") == pytest.approx(losses, abs=0.1)
    player.inspect("review-costliest")


def test_a_review_that_comes_late_leaves_a_reader_where_they_have_gone(visit, site):
    game = long_draw(site, site.guest())
    player, held = visit("/rules"), []
    player.page.route("**/review?*", lambda route: held.append(route))
    player.go(f"/games/{game['id']}/replay").press("[data-key=End]")
    expect(player("#felt")).to_have_attribute("data-phase", "ending")
    held[0].continue_()
    expect(player("#graph .chart")).to_be_visible()
    expect(player("#place")).to_have_text("The end")


def test_a_resigned_games_parts_add_up_to_its_result_for_both_seats(visit, site):
    game = resigned(site, site.guest(), "lead Ts As")
    player = visit(f"/games/{game['id']}/replay?move=99")
    for result in (0, 100):
        expect(player("#luck-and-skill")).to_contain_text("Resignation")
        *parts, total = figures(player, "#luck-and-skill dd")
        assert sum(parts) == total == result
        expect(player("#chance-now")).to_have_text(f"{result}%")
        player("#parts").scroll_into_view_if_needed()
        player.inspect("review-resigned")
        player.press("#swap-seats")


def test_a_game_with_no_moves_has_its_parts_and_no_empty_chart(visit, site):
    client = site.guest()
    for game in (resigned(site, client), play(site, client, decks.DEALT_MOSCOW)):
        player = as_player(visit, client, f"/games/{game['id']}/replay", language="fa")
        expect(player("#luck-and-skill")).to_be_visible()
        expect(player(":is(.chart, #slider, .scores):visible")).to_have_count(0)
        player.inspect("review-no-moves")
    expect(player.go("/progress")("#latest tr")).to_have_count(2)
    expect(player(".chart:visible")).to_have_count(1)


def test_one_games_progress_is_a_level_line_across_the_chart(visit, site):
    client = site.guest()
    rash_claim(site, client)
    player = as_player(visit, client, "/progress")
    expect(player("#loss-chart .line")).to_have_attribute("points", re.compile(r"^0,(\S+) 100,\1$"))
    plot, label = (
        player(f"#loss-chart {part}").first.bounding_box() for part in (".plot", ".level")
    )
    assert label["x"] < plot["x"]


def test_a_replay_names_the_house_rule_only_when_it_was_in_force(visit, site):
    client = site.guest()
    for rule, is_named in (("trick", True), ("deal", False)):
        site.decks.append(decks.DEALT_MOSCOW)
        game = ok(client.create(rules={"bura_wins": rule}))
        player = visit(f"/games/{game['id']}/replay")
        expect(player("#luck-and-skill")).to_be_visible()
        expect(player(".study").get_by_text("only the trick")).to_be_visible(visible=is_named)


@pytest.mark.parametrize("host", ["bura.test", "localhost"])
def test_sharing_copies_a_link_to_the_move_on_show_in_no_language(visit, site, host):
    path = f"/games/{long_draw(site, site.guest())['id']}/replay"
    player = visit(f"{path}?move=3&lang=en", host=host)
    player.press("[data-key=ArrowRight]")
    player.press("#share")
    expect(player("#shared")).to_have_text("The link is copied.")
    assert pasted(player) == f"http://{host}:{site.port}{path}?move=4&seat=0"
    player.press("[data-key=ArrowRight]")
    expect(player("#shared")).to_be_empty()


def test_sharing_uses_the_devices_sheet_or_shows_a_link_that_cannot_be_copied(visit, site):
    player = visit(f"/games/{rash_claim(site, site.guest())['id']}/replay?move=1", by="touch")
    player.page.evaluate("() => { document.execCommand = () => false; }")
    player.press("#share")
    expect(player("#share-address")).to_be_focused()
    player.inspect("review-share")
    player.page.evaluate("() => { navigator.share = async ({ url }) => { window.sent = url; }; }")
    player.press("#share")
    assert player.page.evaluate("sent") == player("#share-address").input_value() == player.page.url


def test_text_is_copied_from_inside_a_modal_dialog_on_plain_http(visit):
    player = visit("/rules")
    player.press("[data-opens=menu]")
    assert player.page.evaluate(
        """async () => {
          const { src } = document.querySelector("script[src$='/page.js']");
          const { copyText } = await import(new URL("share.js", src));
          const focused = document.activeElement;
          return (await copyText("بورا 31")) && document.activeElement === focused;
        }"""
    )
    player.page.keyboard.press("Escape")
    assert pasted(player) == "بورا 31"
