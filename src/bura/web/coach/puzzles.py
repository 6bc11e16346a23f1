"""Routes for puzzles. The answer stays here until the player has given theirs."""

import random
from datetime import date, timedelta
from typing import Any

from fastapi import APIRouter, Request, Response
from pydantic import Field
from typing_extensions import TypedDict

from bura import coach
from bura.cardroom import Refusal, Transaction, coaching
from bura.cardroom.coaching import Standing
from bura.web.api.bodies import Body, Move
from bura.web.api.commands import perform
from bura.web.api.wire import ViewJson, view_json
from bura.web.coach.hints import places_json
from bura.web.context import PlayerId, find_player, site_of

router = APIRouter(prefix="/puzzles")


class Answer(Body):
    action: str = Field(examples=["lead Qs Ks"])


class StandingJson(TypedDict):
    tried: int
    solved: int
    streak: int
    run: int
    best_run: int


class PuzzleJson(TypedDict):
    id: str
    theme: str
    is_daily: bool
    view: ViewJson
    places: dict[str, str]
    standing: StandingJson


class VerdictJson(TypedDict):
    is_solved: bool
    best: str
    hint: dict[str, Any]
    standing: StandingJson


@router.get("/daily")
async def get_daily_puzzle(request: Request) -> PuzzleJson:
    """The same for everyone. It changes at midnight UTC."""
    standing = await standing_of(request)
    return _puzzle_json(daily(standing.today), standing)


@router.get("/next")
async def get_next_puzzle(request: Request, theme: str | None = None) -> PuzzleJson:
    """One that the player has not tried, of any theme or of this one."""
    standing = await standing_of(request)
    daily_id = daily(standing.today).id
    puzzles = [each for each in coach.puzzles(_theme(theme)) if each.id != daily_id]
    untried = [each for each in puzzles if each.id not in standing.tried]
    return _puzzle_json(random.choice(untried or puzzles), standing)


@router.get("/{id}")
async def get_puzzle(request: Request, id: str) -> PuzzleJson:
    return _puzzle_json(find_puzzle(id), await standing_of(request))


@router.post("/{id}/attempts", response_model=VerdictJson)
async def attempt(request: Request, player_id: PlayerId, id: str, body: Answer) -> Response:
    """Answer a puzzle. Only the first answer counts."""
    puzzle, action = find_puzzle(id), Move(action=body.action, version=0).read_action()
    if objection := puzzle.view.objection(action):
        raise Refusal(objection)
    is_solved = puzzle.is_solved_by(action)

    def command(tx: Transaction) -> VerdictJson:
        is_daily = puzzle.id == daily(coaching.today(tx)).id
        coaching.note_attempt(
            tx, player_id, puzzle.id, str(action), is_solved=is_solved, is_daily=is_daily
        )
        return {
            "is_solved": is_solved,
            "best": str(puzzle.best),
            "hint": puzzle.hint.to_json(),
            "standing": _standing_json(coaching.standing(tx, player_id)),
        }

    return await perform(request, player_id, body, command)


async def standing_of(request: Request) -> Standing:
    player_id = await find_player(request)
    return await site_of(request).room.read(lambda tx: coaching.standing(tx, player_id))


def daily(day: int) -> coach.Puzzle:
    return coach.daily_puzzle(date(1970, 1, 1) + timedelta(days=day))


def find_puzzle(puzzle_id: str) -> coach.Puzzle:
    try:
        return coach.puzzle(puzzle_id)
    except coach.UnknownPuzzle:
        raise Refusal("no_such_puzzle") from None


def _theme(name: str | None) -> coach.Theme | None:
    try:
        return coach.Theme(name) if name else None
    except ValueError:
        raise Refusal("no_such_theme", names=", ".join(coach.Theme)) from None


def _puzzle_json(puzzle: coach.Puzzle, standing: Standing) -> PuzzleJson:
    return {
        "id": puzzle.id,
        "theme": puzzle.theme,
        "is_daily": puzzle.id == daily(standing.today).id,
        "view": view_json(puzzle.view),
        "places": places_json(puzzle.view),
        "standing": _standing_json(standing),
    }


def _standing_json(standing: Standing) -> StandingJson:
    return {
        "tried": len(standing.tried),
        "solved": len(standing.solved),
        "streak": standing.streak,
        "run": standing.run,
        "best_run": standing.best_run,
    }
