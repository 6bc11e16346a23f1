"""A player's progress, from the reviews of their latest games."""

from fastapi import APIRouter, Request
from typing_extensions import TypedDict

from bura.cardroom.study.progress import progress_of
from bura.web.api.wire_views import RulesJson, rules_json
from bura.web.context import PlayerId, site_of

router = APIRouter()


class ReviewedGameJson(TypedDict):
    id: str
    ended_ms: int
    rules: RulesJson
    decisions: int
    mistakes: int
    loss: float  # each decision's as a share of what its deal could change
    luck: float
    costs: dict[str, float]  # what each kind of mistake cost in this game


class CostJson(TypedDict):
    kind: str
    loss: float


class ProgressJson(TypedDict):
    games: list[ReviewedGameJson]  # oldest first
    costs: list[CostJson]  # the most costly kind of mistake first
    unreviewed: list[str]  # newest first


@router.get("/me/progress", response_model=ProgressJson)
async def get_progress(request: Request, player_id: PlayerId) -> object:
    """The latest games played without hints. Ask for each unreviewed one's review to add it."""
    games, costs, unreviewed = await site_of(request).room.read(
        lambda tx: progress_of(tx, player_id)
    )
    return {
        "games": [game._asdict() | {"rules": rules_json(game.rules)} for game in games],
        "costs": [{"kind": kind, "loss": loss} for kind, loss in costs],
        "unreviewed": unreviewed,
    }
