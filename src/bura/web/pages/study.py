"""The coach's pages."""

from fastapi import APIRouter, Request, Response

from bura import coach
from bura.cardroom.games import history
from bura.cardroom.study.progress import MOST_GAMES
from bura.cardroom.study.puzzles import find as find_puzzle
from bura.cardroom.study.puzzles import ids_by_theme
from bura.rules.options import DEFAULT_GAME
from bura.rules.presets import PRESETS
from bura.web.api.days import PageOffset
from bura.web.api.puzzles import standing_of
from bura.web.api.wire import dumps
from bura.web.context import reader_of, site_of
from bura.web.languages import coach_messages, language_of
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


@router.get("/games/{id}/replay")
async def replay(request: Request, id: str) -> Response:
    await site_of(request).room.read(lambda tx: history.finished_record(tx, id))  # or it refuses
    return await render_table(request, "coach/replay.html", game_id=id)


@router.get("/replay")
async def replay_from_elsewhere(request: Request) -> Response:
    return await render_table(request, "coach/replay.html", game_id=None)


@router.get("/puzzles")
async def puzzles(request: Request, offset: PageOffset, game: str = "") -> Response:
    standing, game = await standing_of(request, offset), game or DEFAULT_GAME

    def tally(*themes: frozenset[str]) -> tuple[int, int]:
        return sum(len(ids & standing.solved) for ids in themes), sum(map(len, themes))

    return render(
        request,
        "coach/puzzles.html",
        game=game,
        default_game=DEFAULT_GAME,
        counts={theme: tally(ids) for theme, ids in ids_by_theme(game).items()},
        books={name: tally(*ids_by_theme(name).values()) for name in PRESETS},
        standing=standing,
        daily=coach.daily_puzzle(standing.today),
        offset=offset,
    )


@router.get("/puzzles/{id}")
async def puzzle(request: Request, id: str, game: str = "") -> Response:
    if id == "next":
        ids_by_theme(game or DEFAULT_GAME)  # or it refuses
    elif id != "daily":
        find_puzzle(id)
    return await render_table(request, "coach/puzzle.html")


@router.get("/progress")
async def progress(request: Request) -> Response:
    return render(
        request,
        "coach/progress.html",
        has_player=bool(reader_of(request)),
        most_games=MOST_GAMES,
        themes_by_game={name: list(ids_by_theme(name)) for name in PRESETS},
    )
