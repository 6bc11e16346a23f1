"""The lesson and the puzzles, as a newcomer meets them."""

import re

import pytest
from playwright.sync_api import expect

from bura import coach
from bura.web.pages.lesson import CHAPTERS

LOOKS = [
    {"language": "fa", "by": "touch"},
    {"language": "en", "by": "touch", "color_scheme": "dark"},
    {"language": "ru", "by": "keyboard", "size": "desktop"},
]
each_look = pytest.mark.parametrize("look", LOOKS, ids=lambda look: look["language"])


def shown_puzzle(player):
    player.await_turn()
    return coach.puzzle(re.search(r"/puzzles/(\w+)", player.page.url)[1])


@each_look
def test_a_newcomer_finishes_the_lesson_with_nothing_at_stake(visit, look):
    player = visit("/learn", **look)
    player.inspect("learn")
    player.press("main a[href='/lesson']")
    for number, chapter in enumerate(CHAPTERS, start=1):
        for step in chapter.steps:
            expect(player("#quiz:visible, .button.is-wanted")).to_have_count(1)
            if step.question:
                player.press("#quiz-options :nth-child(1)")
                expect(player("#prompt")).to_have_class(re.compile("objects"))
                player.inspect("lesson-question")
                player.press("#quiz-options :nth-child(2)")
            if step.actions[0] in ("discard 7c 8d", "claim"):
                player.inspect(f"lesson-{step.actions[0].split()[0]}")
            player.play(step.actions[0])
        expect(player("#result")).to_be_visible()
        player.inspect(f"lesson-end-{number}")
        if number < len(CHAPTERS):
            player.press("#go-on")
    expect(player("#graduation")).to_be_visible()
    expect(player("#graduation .primary")).to_have_attribute("href", "/?opponent=novice")
    expect(player("#syllabus li:not(.is-done)")).to_have_count(0)
    assert player.page.evaluate("moments.map(([kind]) => kind)") == ["molodka", "bura", "moscow"]
    assert all(cookie["name"] != "bura_token" for cookie in player.context.cookies())


def test_the_lesson_s_buttons_are_in_sight_under_a_small_phone_s_browser_bars(visit):
    player = visit("/lesson", language="fa", by="touch")
    player.page.set_viewport_size({"width": 360, "height": 560})
    player.await_turn()
    expect(player("#actions")).to_be_in_viewport(ratio=1)


def test_the_lesson_resumes_after_a_reload_and_in_another_language(visit):
    player = visit("/lesson").play("lead 7d")
    expect(player("#topic")).to_have_text("Beating")
    player.page.reload()
    expect(player("#topic")).to_have_text("Beating")
    player.play("beat Ts")
    expect(player("#quiz")).to_be_visible()
    player.page.get_by_role("link", name="Русский").click()
    expect(player("#topic")).to_have_text("Счёт")
    expect(player("#my-plate .score b")).to_have_text("14")
    expect(player("#syllabus .is-done")).to_have_count(2)


def test_the_lesson_resumes_between_deals_and_at_its_end_and_starts_over_from_no_place(visit):
    player = visit("/lesson?step=7").play("claim")
    expect(player("#go-on")).to_be_visible()
    player.page.reload()
    expect(player("#instruction")).to_contain_text("you had 34")
    player.press("#go-on")
    player.page.reload()
    expect(player("#topic")).to_have_text("Answering two cards")
    last = sum(len(chapter.steps) + 1 for chapter in CHAPTERS)
    expect(player.go(f"/lesson?step={last}")("#graduation")).to_be_visible()
    for place in (last + 1, 0, 2.5, "length"):
        expect(player.go(f"/lesson?step={place}")("#topic")).to_have_text("Leading")


def test_the_lesson_waits_for_the_move_that_it_asked_for(visit):
    player = visit("/lesson").play("lead Jc")
    expect(player("#prompt")).to_contain_text("try what the coach asks")
    player.play("lead 7d")
    expect(player("#topic")).to_have_text("Beating")


@each_look
def test_a_player_solves_the_daily_puzzle_and_fails_another(visit, look):
    one, none = ("۱", "۰") if look["language"] == "fa" else ("1", "0")
    player = visit("/puzzles", **look)
    player.press("#daily")
    daily = shown_puzzle(player)
    player.inspect("puzzle")
    player.play(str(daily.best))
    expect(player("#answer")).to_have_attribute("data-verdict", "solved")
    expect(player("#streak")).to_have_text(one)
    expect(player("#run")).to_have_text(one)
    player.inspect("puzzle-solved")

    player.press("#next-puzzle")
    expect(player("#answer")).to_be_hidden()
    puzzle = shown_puzzle(player)
    player.play(str(puzzle.obvious))
    expect(player("#answer")).to_have_attribute("data-verdict", "failed")
    expect(player(".choice")).to_have_count(len(puzzle.view.legal))
    expect(player(".choice.is-best")).to_have_attribute("data-action", str(puzzle.best))
    expect(player("#run")).to_have_text(none)
    player.inspect("puzzle-failed")

    player.press("#retry")
    player.play(str(puzzle.best))
    expect(player("#answer")).to_be_visible()
    expect(player("#answer")).to_have_attribute("data-verdict", "solved")
    expect(player("#solved")).to_have_text(one)
    expect(player.go("/puzzles")("#streak")).to_have_text(one)
    player.inspect("puzzles")


@pytest.mark.parametrize("theme", list(coach.Theme))
def test_a_themes_puzzles_follow_one_another(visit, theme):
    player = visit(f"/puzzles/next?theme={theme}")
    for choice in (0, -1):
        expect(player("#answer")).to_be_hidden()
        puzzle = shown_puzzle(player)
        assert puzzle.theme == theme
        player.play(str(puzzle.hint.choices[choice].action))
        player.press("#next-puzzle")
