"""The lessons: the first teaches Bura, and each of the others what its game does differently."""

from fastapi import APIRouter, Request, Response

from bura.cardroom import Refusal
from bura.rules.options import DEFAULT_GAME
from bura.web.languages import Language, language_of
from bura.web.pages.lesson import burkozel, georgian3, georgian5
from bura.web.pages.lesson.standard import CHAPTERS
from bura.web.pages.lesson.wire import ChapterJson, chapters_json
from bura.web.pages.table import render_table

__all__ = ["CHAPTERS", "LESSONS", "lesson_json", "router"]

LESSONS = {
    chapters[0].rules.name: chapters
    for chapters in (CHAPTERS, georgian3.CHAPTERS, georgian5.CHAPTERS, burkozel.CHAPTERS)
}

router = APIRouter()


@router.get("/lesson")
async def first_lesson(request: Request) -> Response:
    return await lesson(request, DEFAULT_GAME)


@router.get("/lesson/{game}")
async def lesson(request: Request, game: str) -> Response:
    if game not in LESSONS:
        raise Refusal("not_found")
    chapters = lesson_json(language_of(request), game)
    return await render_table(
        request, "coach/lesson.html", chapters=chapters, taught=game, is_first=game == DEFAULT_GAME
    )


def lesson_json(language: Language, game: str = DEFAULT_GAME) -> list[ChapterJson]:
    return chapters_json(LESSONS[game], language)
