"""The lesson tells the truth, and the pages can say all that the coach finds."""

import re
from pathlib import Path

from bura import coach
from bura.web.coach.lesson import lesson_json
from bura.web.languages import LANGUAGES, LOCALES

WEB = Path(LOCALES).parent


def test_the_lessons_deals_go_as_its_text_says():
    tricks, molodka, bura, moscow = (chapter["steps"] for chapter in lesson_json(LANGUAGES["en"]))
    assert [step["after"]["points"][0] for step in tricks] == [0, 14, 19, 19, 19, 30, 30]
    assert tricks[-2]["after"]["face_down"][0] == 2
    assert tricks[2]["question"]["answer"] == 5
    assert tricks[-1]["after"]["result"]["points"][0] == 34
    assert molodka[-1]["after"]["points"][0] == 25
    endings = [steps[-1]["after"]["result"] for steps in (tricks, bura, moscow)]
    assert [(end["winner"], end["reason"]) for end in endings] == [
        (0, reason) for reason in ("claim", "bura", "moscow")
    ]


def test_the_pages_have_words_for_all_that_the_coach_can_say():
    scripts = WEB / "static/js/coach"
    explained = re.findall(r'case "(\w+)":', (scripts / "reasons.js").read_text("utf-8"))
    named = re.findall(r"^ +(\w+): ", (scripts / "words.js").read_text("utf-8"), re.MULTILINE)
    assert set(explained) == set(coach.FactCode)
    assert set(named) >= {*coach.MistakeKind, *coach.Grade}
