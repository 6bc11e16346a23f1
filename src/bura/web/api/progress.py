"""A player's progress, from the reviews of their latest games."""

import json
from collections import defaultdict

from fastapi import APIRouter, Request
from typing_extensions import TypedDict

from bura.cardroom.study import coaching
from bura.web.api.reviews import JUDGE
from bura.web.context import PlayerId, site_of

router = APIRouter()

MOST_GAMES = 100


class ReviewedGameJson(TypedDict):
    id: str
    ended_ms: int
    decisions: int
    mistakes: int
    loss: float
    luck: float


class CostJson(TypedDict):
    kind: str
    loss: float


class ProgressJson(TypedDict):
    games: list[ReviewedGameJson]  # oldest first
    costs: list[CostJson]  # the most costly kind of mistake first
    unreviewed: list[str]  # newest first


@router.get("/me/progress")
async def get_progress(request: Request, player_id: PlayerId) -> ProgressJson:
    """The latest games played without hints. Ask for each unreviewed one's review to add it."""
    played = await site_of(request).room.read(
        lambda tx: coaching.unaided_games(tx, player_id, JUDGE, MOST_GAMES)
    )
    games: list[ReviewedGameJson] = []
    costs: dict[str, float] = defaultdict(float)
    for game in played:
        if game.summary is None:
            continue
        seat = json.loads(game.summary)[game.seat]
        games.append(
            {
                "id": game.id,
                "ended_ms": game.ended_ms,
                "decisions": seat["decisions"],
                "mistakes": seat["mistakes"],
                "loss": seat["loss"],
                "luck": seat["luck"],
            }
        )
        for kind, loss in seat["costs"].items():
            costs[kind] += loss
    return {
        "games": games,
        "costs": [
            {"kind": kind, "loss": loss}
            for kind, loss in sorted(costs.items(), key=lambda cost: -cost[1])
        ],
        "unreviewed": [game.id for game in reversed(played) if game.summary is None],
    }
