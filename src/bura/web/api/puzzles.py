"""Routes for puzzles. The answer stays here until the player has given theirs."""

from datetime import date
from typing import Annotated, Any, NotRequired

from fastapi import APIRouter, Query, Request, Response
from pydantic import Field
from typing_extensions import TypedDict

from bura import coach
from bura.cardroom import Refusal, Transaction
from bura.cardroom.study import puzzles
from bura.cardroom.study.puzzles import Standing
from bura.rules.options import DEFAULT_GAME
from bura.web.api.bodies import Body, Move
from bura.web.api.commands import perform
from bura.web.api.days import UtcOffset
from bura.web.api.schema_names import released_as
from bura.web.api.wire_views import ViewJson, places_json, view_json
from bura.web.context import PlayerId, find_player, site_of

router = APIRouter(prefix="/puzzles")

GameName = Annotated[
    str, Query(description="A game's name, such as `burkozel`. Without one it is `standard`.")
]
PosedDay = Annotated[
    date | None, Query(description="The `day` that it came with, if it was posed as the daily one.")
]


class Answer(Body):
    action: str = Field(examples=["lead Qs Ks"])


@released_as("bura__web__coach__puzzles__StandingJson")
class StandingJson(TypedDict):
    tried: int
    solved: int
    streak: int
    run: int
    best_run: int


class AttemptJson(TypedDict):
    action: str
    is_solved: bool
    best: str
    hint: dict[str, Any]


class PuzzleJson(TypedDict):
    id: str
    theme: str
    is_daily: bool
    day: NotRequired[str]  # whose daily puzzle it is
    view: ViewJson
    places: dict[str, str]
    standing: StandingJson
    attempt: NotRequired[AttemptJson]  # the answer that counted, once the player has given it


class VerdictJson(AttemptJson):
    counts: bool  # false on a second try
    is_daily: bool
    standing: StandingJson


@router.get("/daily")
async def get_daily_puzzle(request: Request, utc_offset: UtcOffset = 0) -> PuzzleJson:
    """The same for everyone on one date. It changes at the caller's midnight."""
    standing = await standing_of(request, utc_offset)
    return await _pose(request, coach.daily_puzzle(standing.today), standing)


@router.get("/next")
async def get_next_puzzle(
    request: Request, theme: str | None = None, utc_offset: UtcOffset = 0, game: GameName = ""
) -> PuzzleJson:
    """One that the player has not tried. With no theme or game it is from a single deal."""
    standing = await standing_of(request, utc_offset)
    return await _pose(request, puzzles.next_for(standing, theme, game or DEFAULT_GAME), standing)


@router.get("/{id}")
async def get_puzzle(
    request: Request, id: str, utc_offset: UtcOffset = 0, day: PosedDay = None
) -> PuzzleJson:
    return await _pose(request, puzzles.find(id), await standing_of(request, utc_offset), day)


@router.post("/{id}/attempts", response_model=VerdictJson)
async def attempt(
    request: Request,
    player_id: PlayerId,
    id: str,
    body: Answer,
    utc_offset: UtcOffset = 0,
    day: PosedDay = None,
) -> Response:
    """Answer a puzzle. Only the first answer counts."""
    puzzle, action = puzzles.find(id), Move(action=body.action, version=0).read_action()
    if objection := puzzle.view.objection(action):
        raise Refusal(objection)
    judged = _attempt_json(puzzle, str(action))

    def command(tx: Transaction) -> VerdictJson:
        today = puzzles.local_date(tx, utc_offset)
        counts_for = puzzles.day_of(puzzle, today, day)
        counts = puzzles.note_attempt(
            tx, player_id, puzzle.id, str(action), is_solved=judged["is_solved"], day=counts_for
        )
        standing = _standing_json(puzzles.standing(tx, player_id, today))
        return {**judged, "counts": counts, "is_daily": bool(counts_for), "standing": standing}

    return await perform(request, player_id, body, command)


async def standing_of(request: Request, utc_offset: int) -> Standing:
    player_id = await find_player(request)
    return await site_of(request).room.read(
        lambda tx: puzzles.standing(tx, player_id, puzzles.local_date(tx, utc_offset))
    )


async def _pose(
    request: Request, puzzle: coach.Puzzle, standing: Standing, posed: date | None = None
) -> PuzzleJson:
    day = puzzles.day_of(puzzle, standing.today, posed)
    answer: PuzzleJson = {
        "id": puzzle.id,
        "theme": puzzle.theme,
        "is_daily": day is not None,
        "view": view_json(puzzle.view),
        "places": places_json(coach.track(puzzle.view)),
        "standing": _standing_json(standing),
    }
    if day:
        answer["day"] = day.isoformat()
    if puzzle.id in standing.tried and (player_id := await find_player(request)):
        counted = await site_of(request).room.read(
            lambda tx: puzzles.counted_attempt(tx, player_id, puzzle.id, day)
        )
        if counted:
            answer["attempt"] = _attempt_json(puzzle, counted.action)
    return answer


def _attempt_json(puzzle: coach.Puzzle, action: str) -> AttemptJson:
    return {
        "action": action,
        "is_solved": puzzle.is_solved_by(action),
        "best": str(puzzle.best),
        "hint": puzzle.hint.to_json(),
    }


def _standing_json(standing: Standing) -> StandingJson:
    return {
        "tried": len(standing.tried),
        "solved": len(standing.solved),
        "streak": standing.streak,
        "run": standing.run,
        "best_run": standing.best_run,
    }
