"""Routes for ratings: the leaderboards, profiles, what a game changed, and the ladder."""

from typing import Annotated

from fastapi import APIRouter, Query, Request
from typing_extensions import TypedDict

from bura.cardroom.people import ladder, standings
from bura.cardroom.people.ratings import boards, careers
from bura.cardroom.people.ratings.boards import GameRating
from bura.cardroom.people.ratings.pool import Note
from bura.rules.options import DEFAULT_GAME
from bura.web.api.schema_names import released_as
from bura.web.api.wire import PersonJson
from bura.web.context import PlayerId, site_of

router = APIRouter(tags=["people"])

GameName = Annotated[str, Query(description="A game's name, such as `burkozel`.")]


class LeaderJson(PersonJson):
    rating: int | None
    rated_games: int


class LeaderboardJson(TypedDict):
    players: list[LeaderJson]


@released_as("bura__web__api__lobby__StandingJson")
class StandingJson(LeaderJson):
    is_provisional: bool
    joined_ms: int
    wins: int
    losses: int
    draws: int
    endings: dict[str, tuple[int, int]]
    played: dict[str, tuple[int, int]]
    ratings: dict[str, GameRating]


class RatingChangeJson(TypedDict):
    rating: int | None
    change: int | None
    is_provisional: bool
    note: Note | None


class RatingChangesJson(TypedDict):
    seats: list[RatingChangeJson]


class RungJson(TypedDict):
    level: str
    steps: int
    wins: int
    losses: int
    beaten_ms: int | None


class LadderJson(TypedDict):
    steps_to_beat: int
    levels: list[RungJson]


@router.get("/leaderboard", response_model=LeaderboardJson)
async def get_leaderboard(
    request: Request, game: GameName = DEFAULT_GAME, bots: bool = False
) -> object:
    """The best 100 people, or bots, of those who have met several opponents in that game."""
    name = boards.game_named(game)
    leaders = await site_of(request).room.read(lambda tx: boards.leaderboard(tx, name, bots=bots))
    return {"players": [leader._asdict() for leader in leaders]}


@router.get("/players/{name}", response_model=StandingJson)
async def get_player(request: Request, name: str) -> object:
    """An account's figures. `endings` gives wins and losses by how the game ended.

    `played` gives, of its latest games, how many were of each game and how many it won.
    `rating` is in `standard`, and `ratings` has each game that it has a rating in.
    """
    return (await site_of(request).room.read(lambda tx: standings.profile(tx, name)))._asdict()


@router.get("/games/{id}/ratings", response_model=RatingChangesJson)
async def get_rating_changes(request: Request, player_id: PlayerId, id: str) -> object:
    """By seat, the rating after a finished game and its change: null where it was unrated.

    `note` says why it was unrated, or why it counted unusually.
    """
    changes = await site_of(request).room.read(lambda tx: careers.changes(tx, player_id, id))
    return {"seats": [change._asdict() for change in changes]}


@router.get("/me/ladder", response_model=LadderJson)
async def get_ladder(
    request: Request, player_id: PlayerId, game: GameName = DEFAULT_GAME
) -> object:
    """Your steps against each of the computer's levels, weakest first."""
    name = boards.game_named(game)
    rungs = await site_of(request).room.read(lambda tx: ladder.of(tx, player_id, name))
    return {"steps_to_beat": ladder.STEPS, "levels": [rung._asdict() for rung in rungs]}
