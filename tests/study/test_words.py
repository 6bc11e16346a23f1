"""The coach's words: the lesson tells the truth, and everything is translated."""

import re
from pathlib import Path

import pytest
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.frontend import parse_mapping_cfg
from babel.messages.pofile import read_po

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


@pytest.mark.parametrize("language", ["fa", "ru"])
@pytest.mark.parametrize("domain", ["coach-server", "coach-browser"])
def test_every_message_is_translated_with_the_same_places_to_fill(domain, language):
    with (LOCALES / f"{domain}.cfg").open() as file:
        methods, options = parse_mapping_cfg(file)
    found = extract_from_dir(WEB, methods, options, {**DEFAULT_KEYWORDS, "mark": None})
    wanted = {message if isinstance(message, str) else message[0] for _, _, message, *_ in found}
    with (LOCALES / language / "LC_MESSAGES" / f"{domain}.po").open("rb") as file:
        catalogue = read_po(file)
    assert len(wanted) > 50
    for english in wanted:
        assert english in catalogue, "run scripts/messages"
        forms = catalogue[english].string
        for form in [forms] if isinstance(forms, str) else forms:
            assert form, english
            assert set(re.findall(r"{\w+}", form)) == set(re.findall(r"{\w+}", english))
