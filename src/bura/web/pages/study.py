"""The coach's pages."""

from fastapi import APIRouter, Request, Response

from bura import coach
from bura.cardroom.games import history
from bura.cardroom.study.progress import MOST_GAMES
from bura.cardroom.study.puzzles import find as find_puzzle
from bura.web.api.days import PageOffset
from bura.web.api.puzzles import standing_of
from bura.web.api.wire import dumps
from bura.web.context import reader_of, site_of
from bura.web.languages import coach_messages, language_of
from bura.web.pages.lesson import lesson_json
from bura.web.pages.table import render_table
from bura.web.rendering import render

router = APIRouter()


@router.get("/learn")
async def learn(request: Request, offset: PageOffset) -> Response:
    standing = await standing_of(request, offset)
    daily = coach.daily_puzzle(standing.today)
    return render(request, "coach/learn.html", standing=standing, daily=daily, offset=offset)


@router.get("/learn/messages.json")
async def messages(request: Request) -> Response:
    """For the coach's scripts on the playing page, which does not carry their translations."""
    translations = coach_messages(language_of(request).code)
    return Response(dumps(translations), media_type="application/json")


@router.get("/lesson")
async def lesson(request: Request) -> Response:
    chapters = lesson_json(language_of(request))
    return await render_table(request, "coach/lesson.html", chapters=chapters)


@router.get("/games/{id}/replay")
async def replay(request: Request, id: str) -> Response:
    await site_of(request).room.read(lambda tx: history.finished_record(tx, id))  # or it refuses
    return await render_table(request, "coach/replay.html", game_id=id)


@router.get("/replay")
async def replay_from_elsewhere(request: Request) -> Response:
    return await render_table(request, "coach/replay.html", game_id=None)


@router.get("/puzzles")
async def puzzles(request: Request, offset: PageOffset) -> Response:
    standing = await standing_of(request, offset)
    ids = {theme: {puzzle.id for puzzle in coach.puzzles(theme)} for theme in coach.Theme}
    counts = {theme: (len(ids[theme] & standing.solved), len(ids[theme])) for theme in ids}
    daily = coach.daily_puzzle(standing.today)
    return render(
        request, "coach/puzzles.html", standing=standing, counts=counts, daily=daily, offset=offset
    )


@router.get("/puzzles/{id}")
async def puzzle(request: Request, id: str) -> Response:
    if id not in ("daily", "next"):
        find_puzzle(id)
    return await render_table(request, "coach/puzzle.html")


@router.get("/progress")
async def progress(request: Request) -> Response:
    has_player = bool(reader_of(request))
    return render(request, "coach/progress.html", has_player=has_player, most_games=MOST_GAMES)
