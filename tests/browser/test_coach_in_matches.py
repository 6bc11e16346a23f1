"""The coach in matches: hints on raising, reviews by the match, and puzzles on raising."""

import re

import pytest
from playwright.sync_api import expect

from bura import coach
from bura.rules.cards import parse_cards
from tests import decks
from tests.browser.test_coach_on_a_phone import TRICK_AND_TRUMP, out_of_sight
from tests.browser.test_coach_review_figures import figures
from tests.browser.test_coach_reviews import as_player
from tests.site import ok
from tests.study.matches import (
    WRONG_FOLD,
    places_of,
    set_position,
    store_old_review,
    timid_match,
)

each_look = pytest.mark.parametrize(
    "look",
    [
        {"language": "fa", "size": "phone", "by": "touch"},
        {"language": "en", "size": "phone", "by": "touch", "color_scheme": "dark"},
        {"language": "fa", "size": "desktop"},
        {"language": "en", "size": "desktop"},
        {"language": "ru", "size": "sideways", "by": "touch"},
    ],
    ids=lambda look: f"{look['language']}-{look['size']}",
)
MATCH_CHANCE = {
    "en": "Chance to win the match",
    "fa": "احتمال برد مسابقه",
    "ru": "Шансы выиграть партию",
}
WITH_DECIMALS = re.compile(r"[0-9۰-۹][.,٫][0-9۰-۹]")
WITH_DECIMALS_OR_SURE = re.compile(f"{WITH_DECIMALS.pattern}|100|۱۰۰")
UNFILLED = re.compile(r"[{}]|undefined|NaN|fact |_")


def at_a_match(visit, site, *actions, rules="to=7 raises=on", **look):
    client = site.guest()
    site.decks.append(decks.TRUE_CLAIM)
    game = ok(client.create(rules=rules))
    set_position(site, game, parse_cards(decks.TRUE_CLAIM), actions)
    player = as_player(visit, client, f"/games/{game['id']}", **look)
    player.await_turn()
    player.press("#ask-coach")
    player.press("#use-coach")
    return player


def expect_match_chances(player, within):
    expect(player(f"{within} .choices-head")).to_contain_text(MATCH_CHANCE[player.language])
    expect(player(f"{within} .choice b").first).to_have_text(WITH_DECIMALS_OR_SURE)
    expect(player(f"{within} .choice b").last).to_have_text(WITH_DECIMALS)
    expect(player(within)).not_to_contain_text(UNFILLED)


@each_look
def test_a_hint_on_an_offer_gives_each_answer_its_chance_and_its_reasons(visit, site, look):
    player = at_a_match(visit, site, "lead 6d", "raise", **look)
    expect_match_chances(player, "#help")
    expect(player("#help .choice")).to_have_count(3)
    expect(player("#help .why:visible")).to_have_count(3)
    expect(player("#help .choice.is-best")).to_be_in_viewport(ratio=1)
    player.inspect("help-offer")
    assert out_of_sight(player, f"{TRICK_AND_TRUMP}, #scoreboard, #actions", under="#help") == []
    best = player("#help .choice.is-best").get_attribute("data-action")
    expect(player("#actions .is-advised")).to_have_attribute("data-kind", best)
    player.press("#ask-coach")
    expect(player("#actions .is-advised")).to_have_count(0)
    player.play("accept")
    expect(player("#worth")).to_have_class(re.compile("is-raised"))


@each_look
def test_a_hint_says_whether_to_raise_and_also_what_to_play(visit, site, look):
    player = at_a_match(visit, site, **look)
    expect_match_chances(player, "#help")
    expect(player("#help .advice")).to_be_in_viewport(ratio=1)
    expect(player(".reasons [data-action=raise]")).to_have_count(1)
    expect(player(".reasons [data-action^=lead]")).to_have_count(1)
    expect(player(".reasons .outcomes b")).to_have_text([WITH_DECIMALS] * 3)
    player.inspect("help-raise")


@each_look
def test_a_review_opens_on_the_matchs_costliest_mistake_and_judges_its_calls(visit, site, look):
    client, game = timid_match(site)
    review = ok(client.get(f"/games/{game['id']}/review"))
    _, worst_deal, worst_index = max(
        (each["loss"], deal["number"], each["index"])
        for deal in review["deals"]
        for each in deal["review"]["decisions"]
        if each["seat"] == 0 and each["mistake"]
    )
    player = as_player(visit, client, f"/games/{game['id']}/replay", **look)
    expect(player(".cost")).to_be_in_viewport()
    query = dict(re.findall(r"(\w+)=(\d+)", player.page.url))
    assert (query["deal"], query["move"]) == (str(worst_deal), str(worst_index + 1))
    player.inspect("match-review-opening")
    position = f"#scoreboard, .plate, {TRICK_AND_TRUMP}, #hand"
    assert out_of_sight(player, f".cost, {position}", under=".transport") == []

    missed_raise = places_of("missed_raise", review)[0]
    for (deal, index), best in ((WRONG_FOLD, "accept"), (missed_raise, "raise")):
        player.go(f"/games/{game['id']}/replay?deal={deal}&move={index + 1}")
        expect(player("#headline .grade")).to_have_class(re.compile("is-(mistake|blunder)"))
        expect(player(".choice.is-best")).to_have_attribute("data-action", best)
        expect_match_chances(player, "#decision")
        player.inspect(f"match-review-{best}")
    expect(player("#moves li").nth(missed_raise[1]).locator(".missed")).to_be_visible()
    for part in ("course", "moves"):
        player(f"#{part}").scroll_into_view_if_needed()
        player.inspect(f"match-review-{part}")


def test_the_graph_and_the_parts_are_the_whole_matchs_and_the_sheet_leads_to_mistakes(visit, site):
    client, game = timid_match(site)
    review = ok(client.get(f"/games/{game['id']}/review"))
    player = as_player(visit, client, f"/games/{game['id']}/replay?deal=2", size="desktop")
    expect(player("#graph .band")).to_have_count(4)
    assert len(player("#graph .line").get_attribute("points").split()) == len(review["curve"])
    *parts, total = figures(player, "#luck-and-skill dd")
    assert (sum(parts), total, len(parts)) == (100, 100, 4)
    *_, in_all = player("#deals tfoot td").all_text_contents()
    assert int(in_all) == review["seats"][0]["mistakes"]

    decisions = review["deals"][0]["review"]["decisions"]
    mistakes = [each["index"] for each in decisions if each["seat"] == 0 and each["mistake"]]
    for index in (*mistakes, mistakes[0]):
        player.press("#deals .mistakes[data-deal='1']")
        expect(player("#place")).to_have_text(f"Move {index + 1} of 7")
        expect(player("#deals .mistakes[data-deal='1']")).to_be_focused()

    player("#graph .dot").nth(len(mistakes) - 1).click(position={"x": 0, "y": 3}, force=True)
    expect(player(".cost")).to_contain_text("Folding instead of accepting")
    chart = player("#graph .chart")
    chart.click(position={"x": chart.bounding_box()["width"] - 2, "y": 50})
    expect(player("#deals [aria-current=true]")).to_have_text("4")
    expect(player("#chance-now")).to_have_text("100%")
    player.press("#swap-seats")
    expect(player("#chance-now")).to_have_text("0%")


def test_a_resigned_match_without_raises_is_hinted_and_reviewed_by_the_match(visit, site):
    player = at_a_match(visit, site, rules="to=5")
    expect_match_chances(player, "#help")
    expect(player("#help .advice")).to_have_count(0)
    player.play("lead Ts As").await_turn()
    player.press("#resign")
    player.press("#resign-anyway")
    player.press("#review")
    expect(player("#luck-and-skill")).to_contain_text("Resignation")
    *parts, total = figures(player, "#luck-and-skill dd")
    assert sum(parts) == total == 0
    expect(player("#scores")).not_to_contain_text("raising")
    player.press("[data-key=End]")
    expect(player("#chance-now")).to_have_text("0%")


@pytest.mark.parametrize(("language", "size"), [("fa", "phone"), ("en", "desktop")])
def test_an_old_review_opens_as_it_was_and_is_made_afresh_once_asked(visit, site, language, size):
    client, game = timid_match(site)
    store_old_review(site, game)
    address = f"/games/{game['id']}/replay"
    player = as_player(visit, client, f"{address}?deal=1&move=1", language=language, size=size)
    expect(player("#outdated")).to_be_visible()
    expect(player("#moves .grade")).to_have_count(4)
    expect(player(".choices-head")).not_to_contain_text(MATCH_CHANCE[language])
    assert len(player("#graph .line").get_attribute("points").split()) == 7 + 1 + 1
    expect(player(".study")).not_to_contain_text(UNFILLED)
    player.inspect("match-review-old")

    asked = []
    player.page.on("response", lambda answer: "afresh" in answer.url and asked.append(answer))
    player.expected_errors = ("ERR_INTERNET_DISCONNECTED", "WebSocket")
    player.context.set_offline(True)
    player("#afresh").dblclick()
    expect(player("#connection")).not_to_be_empty()
    player.context.set_offline(False)
    expect(player("#moves .grade")).to_have_count(7)
    expect(player("#outdated")).to_be_hidden()
    expect_match_chances(player, "#decision")
    assert len(asked) == 1
    expect(player.go(address)("#graph .band")).to_have_count(4)


@pytest.mark.parametrize(("language", "size"), [("fa", "phone"), ("en", "desktop")])
def test_progress_names_a_mistake_in_raising_and_leads_to_its_puzzles(visit, site, language, size):
    client, _ = timid_match(site)
    player = as_player(visit, client, "/progress", language=language, size=size)
    expect(player("#latest small")).to_have_text(re.compile("Match to 3|مسابقه تا ۳"))
    expect(player("#match-scale")).to_be_visible()
    expect(player("#costs")).to_contain_text(re.compile("Missing a raise|بالا نبردن"))
    expect(player("#costs")).not_to_contain_text(UNFILLED)
    expect(player("#practise")).to_have_attribute("href", "/puzzles/next?theme=raise")
    player.inspect("progress-match")


@each_look
@pytest.mark.parametrize("is_offered", [True, False], ids=["offer", "no-offer"])
def test_a_raising_puzzle_shows_the_match_and_takes_a_call(visit, look, is_offered):
    puzzle = next(
        each
        for each in coach.puzzles("raise")
        if bool(each.view.offer) == is_offered and not each.best.cards and any(each.view.score)
    )
    player = visit("/puzzles", **look)
    expect(player("a[href='/puzzles/next?theme=raise']")).to_be_visible()
    player.inspect("puzzles-themes")
    player.go(f"/puzzles/{puzzle.id}").await_turn()
    score = [int(player(part).text_content()) for part in ("#my-score", "#their-score")]
    assert score == [puzzle.view.score[seat] for seat in (puzzle.view.seat, 1 - puzzle.view.seat)]
    expect(player("#offered")).to_be_visible(visible=is_offered)
    expect(player("#actions")).to_be_in_viewport(ratio=1)
    player.inspect(f"puzzle-raise-{is_offered}")

    player.play(str(puzzle.hint.choices[1].action))
    expect(player("#answer")).to_have_attribute("data-verdict", "failed")
    expect_match_chances(player, "#answer")
    player.inspect(f"puzzle-raise-{is_offered}-failed")
    assert (
        out_of_sight(player, f"#answer-title, #scoreboard, {TRICK_AND_TRUMP}", under="#onward")
        == []
    )
    player.page.reload()
    expect(player("#answer")).to_have_attribute("data-verdict", "failed")
    player.press("#retry")
    player.play(str(puzzle.best))
    expect(player("#answer")).to_have_attribute("data-verdict", "solved")
