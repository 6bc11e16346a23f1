"""The stake box, the other pages, languages and looks."""

import re

import pytest
from playwright.sync_api import expect

from tests import decks


@pytest.mark.parametrize("language", ["fa", "ru"])
@pytest.mark.parametrize("height", [560, 610, 667, 740])
def test_a_first_visitor_is_one_tap_from_a_hand_against_the_champion(visit, site, height, language):
    player = visit(language=language, by="touch")
    player.page.set_viewport_size({"width": 360, "height": height})
    expect(player("#first-lesson")).to_have_attribute("href", "/lesson")
    expect(player("#first-lesson")).to_be_visible()
    button, tabs = player("#deal").bounding_box(), player(".tabs").bounding_box()
    assert button["y"] + button["height"] <= tabs["y"]
    site.decks.append(decks.TRUE_CLAIM)
    player.press("#deal")
    expect(player(".grip")).to_have_count(3)
    assert player.game()["bot"].startswith("champion@")


def test_the_stake_box_echoes_what_it_understood(visit):
    player = visit()
    player("#stake").fill("۵۰ هزار تومان")
    expect(player("#stake-echo")).to_have_text("500,000 rials = 50,000 tomans")
    for chip, echo in [
        ("half", "250,000 rials = 25,000 tomans"),
        ("most", "44,249,980.53 rials = 4,424,998.053 tomans"),
        ("double", "44,249,980.53 rials = 4,424,998.053 tomans"),
        ("least", "4,300 rials = 430 tomans"),
        ("double", "8,600 rials = 860 tomans"),
    ]:
        player.press(f"[data-stake={chip}]")
        expect(player("#stake-echo")).to_have_text(echo)

    player("#stake").fill("12")
    expect(player("#stake-echo")).to_have_text("The least stake is 4,300 rials.")
    player.press("#deal")
    expect(player("#stake")).to_be_focused()
    assert player.fetch("/me")["held"] == "0.00"


@pytest.mark.parametrize("language", ["fa", "en", "ru"])
def test_the_most_that_the_box_writes_is_read_back_exactly(visit, language):
    player = visit(language=language)
    player.press("[data-stake=most]")
    assert player.deal(decks.TRUE_CLAIM).game()["stake"] == "44249980.53"


def test_the_house_rule_lets_play_go_on_after_bura(visit):
    player = visit()
    player.press("#more-terms summary")
    player("input[value=trick]").check()
    assert player.deal(decks.BURA).play("lead As").await_turn()
    assert player.moments() == ["bura"]


def test_a_player_who_has_lost_everything_can_refill(visit):
    player = visit()
    for _ in range(3):
        expect(player("#balance")).to_contain_text(player.fetch("/me")["balance"][:2])
        player.press("[data-stake=most]")
        player.deal(decks.DEALT_BURA_AGAINST).verdict()
        player.press("#change-stake")
    player.press("#refill")
    expect(player("#balance")).to_have_text("Balance: 100,000,000 rials")
    expect(player("#deal")).to_be_visible()


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize(
    ("size", "language"), [("phone", "fa"), ("desktop", "en"), ("phone", "ru")]
)
def test_every_page_fits_and_is_accessible(visit, size, language, scheme):
    player = visit(size=size, language=language, color_scheme=scheme)
    player.label += f"-{scheme}"
    player.expected_errors = ("404",)
    player.inspect("front")
    player.deal(decks.DEALT_MOSCOW).verdict()
    for path in ("/history", "/rules", "/nowhere"):
        player.go(path).inspect(path[1:])
    player.press("[data-opens=menu]")
    player.inspect("menu")


def test_history_has_persian_digits_and_jalali_dates(visit):
    player = visit(language="fa").deal(decks.DEALT_MOSCOW)
    player.go("/history")
    expect(player("html")).to_have_attribute("dir", "rtl")
    expect(player(".games li")).to_contain_text("۱۰۱٬۰۰۰٬۰۰۰")
    expect(player(".games time")).to_have_text(re.compile(r"۱۴[۰-۹]{2}"))


def test_another_language_is_one_tap_away_and_is_remembered(visit):
    player = visit(language="de").deal(decks.TRUE_CLAIM)
    game = player.game()
    player.page.get_by_role("link", name="Русский").click()
    player.await_turn()
    expect(player("[data-kind=lead]")).to_have_text("Ходить")
    assert player.game() == game
    expect(player.go("/rules")("h1")).to_have_text("Как играть в буру")


def test_the_theme_and_the_four_colour_pack_are_remembered(visit):
    player = visit("/rules")
    diamond, heart = player(".suit-d").first, player(".suit-h").first
    red = heart.evaluate("node => getComputedStyle(node).color")
    expect(diamond).to_have_css("color", red)
    player.press("[data-opens=menu]")
    player("input[value=four]").check()
    player("input[value=dark]").check()
    player.page.reload()
    expect(diamond).not_to_have_css("color", red)
    expect(player("html")).to_have_css("color-scheme", "dark")


@pytest.mark.parametrize("language", ["fa", "en", "ru"])
def test_a_first_page_load_is_under_150_kib_and_all_from_the_site(visit, language):
    player = visit(language=language)
    player.page.wait_for_load_state("networkidle")
    loads = player.page.evaluate(
        """["navigation", "resource"].flatMap((kind) => performance.getEntriesByType(kind))
             .map(({ name, transferSize }) => [name, transferSize])"""
    )
    assert all(name.startswith(player.page.url) for name, _ in loads)
    assert not any("/people/" in name for name, _ in loads)
    assert any("cards.svg" in name for name, _ in loads)
    print(f"first load: {sum(size for _, size in loads) / 1024:.0f} KiB")
    assert 40 * 1024 < sum(size for _, size in loads) < 150 * 1024


def test_the_lessons_last_link_leads_to_a_game_against_the_novice(visit, site):
    player = visit("/?opponent=novice")
    site.decks.append(decks.TRUE_CLAIM)
    player.press("#deal")
    player.await_turn()
    assert player.game()["bot"].startswith("novice@")


@pytest.mark.parametrize("language", ["fa", "en", "ru"])
def test_the_links_fit_the_narrowest_masthead_that_shows_them(visit, language):
    reader = visit("/tournaments", size="desktop", language=language)
    reader.page.set_viewport_size({"width": 1000, "height": 700})
    expect(reader(".site-links")).to_be_visible()
    reader.inspect("masthead")
