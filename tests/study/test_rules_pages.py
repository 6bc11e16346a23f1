"""Each game's rules page states its readings, and pictures only what can happen in it."""

import html
import re

import pytest

from bura.rules import Rules
from bura.rules.cards import parse_cards, total_points
from bura.rules.presets import PRESETS
from bura.rules.trick import beats_all

GEORGIAN = {"georgian3", "georgian5"}
RAISING = {"standard", *GEORGIAN}
READINGS = {
    "waits for its holder's turn": {"burkozel", *GEORGIAN},
    "discard even when you could beat": set(PRESETS),
    "the house takes no cut": set(PRESETS),
    "the last taker may claim, or pass": {"standard", "georgian3"},
    "players announce 61": {"georgian5"},
    "other hands may also be led out of turn": {"burkozel"},
    "counts double, and never more": {"burkozel"},
    "past 100 deals": set(PRESETS),
    "before any trick is taken": RAISING,
    "may not raise twice running": RAISING,
    "would already win it the match": RAISING,
}


@pytest.fixture
def read(site):
    client = site.client()

    def page(path, language="en"):
        answer = client.get(f"{site.url}{path}", headers={"Accept-Language": language})
        assert answer.status_code == 200
        return html.unescape(answer.text)

    return page


def figures(page):
    """The face-up cards of each picture, with its markup."""
    for figure in re.findall(r"<figure.*?</figure>", page, re.DOTALL):
        yield parse_cards(" ".join(re.findall(r'cards\.svg#(\w\w)"', figure))), figure


def test_each_reading_is_on_the_pages_of_the_games_that_it_bears_on(read):
    shown = {
        game: " ".join(re.findall(r'<p class="reading">.*', read(f"/rules/{game}")))
        for game in PRESETS
    }
    found = {words: {game for game in PRESETS if words in shown[game]} for words in READINGS}
    assert found == READINGS


@pytest.mark.parametrize("game", PRESETS)
def test_the_pictures_hold_the_games_own_cards_and_the_points_that_their_captions_say(read, game):
    rules, counted = Rules(name=game), 0
    for cards, figure in figures(read(f"/rules/{game}")):
        assert set(cards) <= set(rules.pack)
        assert "card-fan" not in figure or len(cards) == rules.hand_size
        if "card-trick" in figure and "beats" in figure:
            hearts = parse_cards("Ah")[0].suit
            assert beats_all(tuple(sorted(cards[1::2])), cards[::2], hearts)
        if said := re.search(r"<figcaption>.*?(\d+) points", figure):
            assert int(said[1]) == total_points(cards)
            counted += 1
    assert counted == 2


def test_only_a_game_with_a_larger_table_tells_of_one(read):
    pages = {game: read(f"/rules/{game}") for game in PRESETS}
    for words, seats in (('id="partners"', 4), ("choose their seats", 4), ('id="three"', 3)):
        telling = [game for game in PRESETS if words in pages[game]]
        assert telling == [game for game in PRESETS if seats in PRESETS[game].seat_counts]


def test_buras_page_has_two_addresses_and_every_page_the_anchors_that_others_link_to(read):
    assert "<h1>How to play Bura</h1>" in read("/rules/standard")
    for path in ("/rules", *(f"/rules/{game}" for game in PRESETS)):
        assert {"matches", "fair"} <= set(re.findall(r'<h2 id="(\w+)"', read(path)))


@pytest.mark.parametrize("language", ["fa", "ru"])
def test_no_english_is_left_on_a_translated_page(read, language):
    for game in PRESETS:
        [article] = re.findall(r"<article.*</article>", read(f"/rules/{game}", language), re.DOTALL)
        assert re.findall(r"[A-Za-z]{2,}", re.sub(r"<[^>]*>", " ", article)) == []


def test_an_unknown_game_has_neither_rules_nor_a_lesson(site):
    client = site.client(headers={"Accept": "text/html"})
    for path in ("/rules/poker", "/rules/page", "/lesson/poker"):
        answer = client.get(f"{site.url}{path}")
        assert (answer.status_code, "There is no such page." in answer.text) == (404, True)
