"""A lesson as its page gets it: views, words and the moves to ask for, and no rules."""

from collections.abc import Sequence

from typing_extensions import TypedDict

from bura.rules import Action, Match
from bura.web.api.wire_views import ViewJson, view_json
from bura.web.languages import Language, mark
from bura.web.pages.lesson.script import LEARNER, Chapter, Question, Step, play_through

# By the number of seats, for those after the learner's.
_NAMES = {
    2: (mark("Coach"),),
    3: (mark("Nina"), mark("Omid")),
    4: (mark("Nina"), mark("Partner"), mark("Omid")),
}


class QuestionJson(TypedDict):
    text: str
    answer: int
    options: tuple[int, ...]
    hint: str
    shows_card_points: bool


class StepJson(TypedDict):
    topic: str
    text: str
    action: str
    question: QuestionJson | None
    after: ViewJson


class ChapterJson(TypedDict):
    names: list[str | None]  # by seat
    start: ViewJson
    steps: list[StepJson]
    moral: str


def chapters_json(chapters: Sequence[Chapter], language: Language) -> list[ChapterJson]:
    translate = language.messages.gettext
    return [
        {
            "names": [None, *map(translate, _NAMES[chapter.rules.seats])],
            "start": view_json(start.view(LEARNER)),
            "steps": [
                _step_json(step, after, language)
                for step, after in zip(chapter.steps, later, strict=True)
            ],
            "moral": translate(chapter.moral),
        }
        for chapter, (start, *later) in zip(chapters, play_through(chapters), strict=True)
    ]


def _step_json(step: Step, after: Match, language: Language) -> StepJson:
    return {
        "topic": language.messages.gettext(step.topic),
        "text": language.messages.gettext(step.text),
        "action": str(Action.parse(step.actions[0])),
        "question": _question_json(step.question, language) if step.question else None,
        "after": view_json(after.view(LEARNER)),
    }


def _question_json(question: Question, language: Language) -> QuestionJson:
    return {
        "text": language.messages.gettext(question.text),
        "answer": question.answer,
        "options": question.options,
        "hint": language.messages.gettext(question.hint),
        "shows_card_points": question.shows_card_points,
    }
