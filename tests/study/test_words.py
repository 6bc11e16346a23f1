"""The lesson tells the truth, and the pages can say all that the coach finds."""

import re
from pathlib import Path

import pytest

from bura import coach
from bura.web.languages import LANGUAGES, LOCALES, coach_messages
from bura.web.pages.lesson import lesson_json

WEB = Path(LOCALES).parent


def test_the_lessons_deals_go_as_its_text_says():
    chapters = lesson_json(LANGUAGES["en"])
    tricks, pairs, molodka, bura, moscow = (chapter["steps"] for chapter in chapters)
    assert [step["after"]["points"][0] for step in tricks] == [0, 14, 19, 19, 19, 30, 30]
    assert tricks[-2]["after"]["face_down"][0] == 2
    assert tricks[2]["question"]["answer"] == 5
    assert tricks[-1]["after"]["result"]["points"][0] == 34
    assert [step["action"] for step in pairs] == ["discard 7c 8d", "beat Td 7h"]
    assert not any(action.startswith("beat") for action in chapters[1]["start"]["legal"])
    assert pairs[-1]["after"]["points"][0] == 23
    assert "claim" in chapters[2]["start"]["legal"]
    assert molodka[-1]["after"]["points"][0] == 25
    endings = [steps[-1]["after"]["result"] for steps in (tricks, bura, moscow)]
    assert [(end["winner"], end["reason"]) for end in endings] == [
        (0, reason) for reason in ("claim", "bura", "moscow")
    ]


@pytest.mark.parametrize(
    ("topic", "rule"),
    [
        ("Discarding", "gives the trick to your opponent"),
        ("Trumps", "Any trump beats any card of another suit"),
        ("The claim", "whenever it is your lead"),
    ],
)
def test_the_lesson_states_each_rule_where_it_is_first_needed(topic, rule):
    [step] = [step for step in lesson_json(LANGUAGES["en"])[0]["steps"] if step["topic"] == topic]
    assert rule in step["text"]


def test_the_pages_have_words_for_all_that_the_coach_can_say():
    scripts = WEB / "static/js/coach"
    named = re.findall(r"^ +(\w+): ", (scripts / "words.js").read_text("utf-8"), re.MULTILINE)
    for code in LANGUAGES:
        assert set(coach_messages(code)) >= {f"fact {fact}" for fact in coach.FactCode}
    assert set(named) >= {*coach.MistakeKind, *coach.Grade}
