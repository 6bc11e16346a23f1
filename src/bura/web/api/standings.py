"""Routes for ratings: the leaderboard and profiles."""

from fastapi import APIRouter, Request
from typing_extensions import TypedDict

from bura.cardroom.people import standings
from bura.cardroom.people.ratings import boards
from bura.web.api.lobby import RatedJson
from bura.web.api.schema_names import released_as
from bura.web.context import site_of

router = APIRouter(tags=["people"])


class LeaderJson(RatedJson):
    rated_games: int


class LeaderboardJson(TypedDict):
    players: list[LeaderJson]


@released_as("bura__web__api__lobby__StandingJson")
class StandingJson(LeaderJson):
    joined_ms: int
    wins: int
    losses: int
    draws: int
    endings: dict[str, tuple[int, int]]
    played: dict[str, tuple[int, int]]


@router.get("/leaderboard", response_model=LeaderboardJson)
async def get_leaderboard(request: Request) -> object:
    leaders = await site_of(request).room.read(boards.leaderboard)
    return {"players": [leader._asdict() for leader in leaders]}


@router.get("/players/{name}", response_model=StandingJson)
async def get_player(request: Request, name: str) -> object:
    """An account's figures. `endings` gives wins and losses by how the game ended.

    `played` gives, of its latest games, how many were of each game and how many it won.
    """
    return (await site_of(request).room.read(lambda tx: standings.profile(tx, name)))._asdict()
