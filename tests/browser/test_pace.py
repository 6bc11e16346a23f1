"""Skipping ahead, choosing early, and playing a card with one tap."""

from playwright.sync_api import expect

from bura.web.pages.lesson import CHAPTERS
from tests import decks
from tests.reference import stacked

# The computer beats `lead 6d`, and leads 7s into a hand that can beat it only with the trump.
ANSWERING = stacked("6d Tc 7h", "7d 7s 8d", "6h", "9c Kc")


def stall(player):
    """From now on, no pause of the table's ends by itself."""
    player.page.evaluate("document.documentElement.style.setProperty('--tempo', 1000)")
    player.page.evaluate("window.isPatient = true")


def centre(player, selector):
    box = player(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def await_version(player, version):
    while player.game()["version"] < version:
        player.page.wait_for_timeout(20)


def test_taps_that_skip_play_nothing_and_cards_chosen_early_wait_to_be_confirmed(visit):
    player = visit(by="touch").deal(ANSWERING)
    player.await_turn()
    stall(player)
    player.play("lead 6d")
    await_version(player, 4)
    player.choose(["7h"])
    expect(player("#actions")).to_have_attribute("aria-busy", "true")

    place = centre(player, "[data-kind=lead]")
    for _ in range(3):  # the last two land on Beat, which has come meanwhile
        player.page.touchscreen.tap(*place)
    player.await_turn()
    expect(player(".grip[data-card='7h']")).to_have_attribute("aria-pressed", "true")
    player.page.wait_for_timeout(700)
    assert player.game()["version"] == 4
    player.page.touchscreen.tap(*place)
    await_version(player, 5)
    assert {"kind": "beat", "seat": 0, "cards": ["7h"]} in player.game()["view"]["history"]


def test_taps_that_skip_a_raise_neither_accept_nor_fold(visit, site):
    first, second, game = site.table(decks.TRUE_CLAIM, rules="to=5 raises=on")
    player = visit("/rules", by="touch").become(second).go(f"/games/{game['id']}")
    expect(player("#prompt")).to_contain_text("thinking")
    stall(player)
    first.act(game, "raise")
    expect(player("#moment")).to_contain_text("Davi!")
    place = centre(player, "[data-kind=lead]")
    for _ in range(6):
        player.page.touchscreen.tap(*place)
        player.page.wait_for_timeout(200)
    expect(player("[data-kind=accept]")).to_be_visible()
    assert player.game()["view"]["offer"]["value"] == 2


def labels(player):
    player.await_turn()
    read = "(grips) => grips.map((it) => [it.dataset.card, it.firstChild?.dataset.label ?? ''])"
    return dict(player(".grip").evaluate_all(read))


def test_one_tap_plays_a_card_only_where_nothing_else_could_be_meant(visit):
    player = visit(by="touch").deal(decks.TRUE_CLAIM)
    assert labels(player) == {"6d": "Lead", "Ts": "", "As": ""}
    player.choose(["As"])
    assert set(labels(player).values()) == {""}
    player.press("#resign")
    player.press("#resign-anyway")
    player.verdict()

    player.go("/").deal(ANSWERING).await_turn()
    player.page.wait_for_timeout(700)  # or it is the second of a double tap
    player.press(".grip[data-card='6d'] .one-tap")
    await_version(player, 4)
    expect(player("[data-kind=beat]")).to_be_visible()
    assert labels(player) == {"Tc": "Discard", "Kc": "Discard", "7h": "Beat"}
    player.inspect("one-tap")

    player.press("[data-opens=menu]")
    player("[name=taps][value=two]").check()
    player.page.reload()
    assert set(labels(player).values()) == {""}


def test_the_tap_that_plays_in_the_lesson_does_not_skip_what_it_set_off(visit):
    player = visit("/lesson", by="touch")
    expect(player(".button.is-wanted")).to_be_visible()
    stall(player)
    player.play(CHAPTERS[0].steps[0].actions[0])
    player.page.wait_for_timeout(300)
    assert player("#actions").get_attribute("aria-busy") == "true"
