"""Each game's lesson tells the truth about its set deals, in every language."""

import re

import pytest

from bura.rules import Action, Rank
from bura.rules.cards import parse_cards, total_points
from bura.rules.presets import PRESETS
from bura.rules.scoring import PENALTY_WITH_NOTHING, PENALTY_WITH_TARGET, PENALTY_WITH_TRICK
from bura.web.languages import LANGUAGES
from bura.web.pages.lesson import LESSONS, lesson_json
from bura.web.pages.lesson.script import play_through

each_lesson = pytest.mark.parametrize("game", LESSONS)


def numbers(text):
    return [int(digits) for digits in re.findall(r"\d+", text)]


def texts(chapter):
    """As the learner meets them."""
    for step in chapter["steps"]:
        if question := step["question"]:
            yield from (question["text"], question["hint"])
        yield step["text"]
    yield chapter["moral"]


def stated(game):
    """By chapter, the numbers of each English text that has any."""
    chapters = lesson_json(LANGUAGES["en"], game)
    return [[numbers(text) for text in texts(each) if numbers(text)] for each in chapters]


def views(game):
    """By chapter, the learner's view at the start and after each step."""
    return [[match.view(0) for match in matches] for matches in play_through(LESSONS[game])]


def answers(game):
    return [step.question.answer for each in LESSONS[game] for step in each.steps if step.question]


def may(view, action):
    return Action.parse(action) in view.legal


def test_every_game_has_a_lesson():
    assert list(LESSONS) == list(PRESETS)


@each_lesson
def test_hearts_are_trumps_and_each_step_is_the_learners_turn(game):
    for chapter in views(game):
        assert str(chapter[0].trump_card.suit) == "h"
        assert {view.turn for view in chapter[:-1]} == {0}


@each_lesson
def test_a_step_that_plays_cards_names_them_and_a_question_offers_its_answer(game):
    for step in (step for chapter in LESSONS[game] for step in chapter.steps):
        assert ("{cards}" in step.text) == bool(Action.parse(step.actions[0]).cards), step.topic
        assert not step.question or step.question.answer in step.question.options


@each_lesson
@pytest.mark.parametrize("code", ["fa", "ru"])
def test_a_translation_states_the_same_numbers(game, code):
    english, other = (lesson_json(LANGUAGES[each], game) for each in ("en", code))
    for chapters in zip(english, other, strict=True):
        for text, translation in zip(*map(texts, chapters), strict=True):
            assert translation != text
            assert sorted(numbers(translation)) == sorted(numbers(text)), translation


def test_the_first_lessons_question_is_about_the_cards_that_are_then_led():
    [step] = [step for step in LESSONS["standard"][0].steps if step.question]
    assert step.question.answer == total_points(Action.parse(step.actions[0]).cards)


def test_georgian_threes_numbers_are_those_of_its_deals():
    (_, _, asked, raised, won), (_, on_lead, second), (_, offered, folded) = views("georgian3")
    assert stated("georgian3") == [
        [
            [asked.points[0]],
            [raised.value, asked.value],
            [won.rules.target],
            [won.result.points[0], won.score[0], won.rules.to],
        ],
        [[on_lead.points[0]], [second.score[0] - won.score[0], *second.score]],
        [[offered.points[1]], [folded.value, offered.offer.value, *folded.score]],
    ]
    least = asked.points[0] + 3 * min(card.points for card in asked.rules.pack)
    assert asked.face_down[0] == 3
    assert answers("georgian3") == [least]
    assert least >= asked.rules.target
    assert offered.points[0] == 0


def test_georgian_threes_hands_are_as_its_lesson_says():
    (dealt, *_), (defending, *_), (_, offered, _) = views("georgian3")
    assert [card.rank for card in dealt.hand] == [Rank.ACE] * 3
    assert defending.hand == parse_cards("Kc Tc Ac")
    assert not may(defending, "claim")
    assert all(card.suit != offered.trump_card.suit for card in offered.hand)
    assert sorted(map(str, offered.legal)) == ["accept", "fold", "raise"]


def test_georgian_fives_numbers_are_those_of_its_deals():
    (_, first, _, ahead, raised, won), (*_, paired), _ = views("georgian5")
    assert stated("georgian5") == [
        [
            [first.points[0]],
            [ahead.points[0], won.rules.target, raised.value, ahead.value],
            [won.rules.target],
            [won.result.points[0], won.score[0], won.rules.to],
        ],
        [[paired.points[0]]],
        [],
    ]


def test_georgian_fives_tricks_go_as_its_lesson_says():
    (*_, won), (feeding, beating, _), (_, bura) = views("georgian5")
    assert won.result.reason == "reached"
    assert (feeding.holder, feeding.table) == (2, parse_cards("As"))
    assert (beating.holder, beating.table) == (3, parse_cards("Ac"))
    assert may(beating, "discard Tc")
    assert not may(beating, "beat Tc")
    assert (bura.result.winner, bura.result.reason) == (0, "bura")


def test_burkozels_numbers_are_those_of_its_deals():
    (*_, early), (*_, three), (_, paired), (behind, tie), (_, last) = views("burkozel")
    points, target = three.result.points, three.rules.target
    discarded = Action.parse(LESSONS["burkozel"][2].steps[0].actions[0]).cards
    assert stated("burkozel") == [
        [[target], [early.points[0]]],
        [
            [PENALTY_WITH_TARGET, target, PENALTY_WITH_TRICK, PENALTY_WITH_NOTHING],
            [points[0], three.score[1], points[1], three.score[2], points[2]],
        ],
        [[paired.points[0], total_points(discarded)]],
        [[*behind.points], [*set(tie.result.points)]],
        [[PENALTY_WITH_NOTHING], [PENALTY_WITH_NOTHING], [last.rules.to]],
    ]
    assert (three.score[0], tie.score) == (0, (0, 0))
    assert last.score == (0, *answers("burkozel"))


def test_burkozels_tricks_go_as_its_lesson_says():
    (trumps, *_, early), (third, *_), (feeding, _), _, (doubled, _) = views("burkozel")
    assert {card.suit for card in trumps.hand} == {trumps.trump_card.suit}
    assert not may(early, "claim")
    assert [(seat, cards) for _, seat, cards in third.trick] == [
        (1, parse_cards("7s")),
        (2, parse_cards("Ts")),
    ]
    assert feeding.holder == 2
    assert (doubled.value, doubled.points[1], doubled.face_down[1]) == (2, 0, 0)
    *_, (_, match) = play_through(LESSONS["burkozel"])
    assert match.winners == (0,)


def test_the_other_seats_have_the_names_that_the_texts_use():
    names = [chapter["names"] for chapter in lesson_json(LANGUAGES["en"], "burkozel")]
    assert names[:3] == [[None, "Coach"], [None, "Nina", "Omid"], [None, "Nina", "Partner", "Omid"]]
