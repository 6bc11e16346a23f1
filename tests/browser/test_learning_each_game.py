"""From the hub to each game's rules, through its lesson, and on to play it."""

import re

import pytest
from playwright.sync_api import expect

from bura.web.pages.lesson import LESSONS

LOOKS = {
    "georgian3": {"language": "ru", "by": "touch"},
    "georgian5": {"language": "fa", "by": "touch", "color_scheme": "dark"},
    "burkozel": {"language": "en", "by": "keyboard", "size": "desktop"},
}
each_game = pytest.mark.parametrize("game", LOOKS)


@each_game
def test_the_rules_lead_to_the_other_games_to_the_lesson_and_to_play(visit, game):
    player = visit("/rules", **LOOKS[game])
    player.press(f".family [href='/rules/{game}']")
    expect(player(".family [aria-current]")).to_have_attribute("href", f"/rules/{game}")
    player.inspect(f"rules-{game}")
    onward = [link.get_attribute("href") for link in player(".onward a").all()]
    assert onward == [f"/lesson/{game}", f"/?game={game}"]


@each_game
def test_a_player_finishes_a_games_lesson_and_is_sent_to_its_novice(visit, game):
    player = visit("/learn", **LOOKS[game])
    player.press(f".shelf [href='/lesson/{game}']")
    for number, chapter in enumerate(LESSONS[game], start=1):
        if number > 1:
            player.press("#go-on")
        for step in chapter.steps:
            if question := step.question:
                player.press(
                    f"#quiz-options :nth-child({question.options.index(question.answer) + 1})"
                )
            expect(player(".button.is-wanted")).to_be_visible()
            if chapter.rules.seats > 2 and step == chapter.steps[0]:
                player.inspect(f"lesson-{game}-{number}")
            player.play(step.actions[0])
        expect(player("#result")).to_be_visible()
    player.inspect(f"lesson-{game}-end")
    expect(player("#syllabus li:not(.is-done)")).to_have_count(0)
    first_game = f"/?game={game}&opponent=novice"
    expect(player("#graduation .primary")).to_have_attribute("href", first_game)


def test_a_question_about_penalties_has_its_own_hint_and_no_list_of_card_points(visit):
    player = visit("/lesson/burkozel?step=11")
    player.press("#quiz-options :nth-child(2)")
    expect(player("#prompt")).to_have_text(re.compile("No trick costs 6"))
    expect(player("#quiz .worths")).to_be_hidden()
