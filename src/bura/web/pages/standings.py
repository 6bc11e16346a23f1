"""The leaderboards, and players' profiles."""

from fastapi import APIRouter, Request, Response

from bura.cardroom.people import standings
from bura.cardroom.people.ratings import boards
from bura.rules import Rules
from bura.web.context import profile_of, site_of
from bura.web.pages.articles import moment
from bura.web.rendering import render

router = APIRouter()


@router.get("/leaderboard")
async def leaderboard(request: Request) -> Response:
    ranked = await site_of(request).room.read(boards.leaderboard)
    return render(request, "people/leaderboard.html", players=ranked)


@router.get("/players/{name}")
async def profile(request: Request, name: str) -> Response:
    player = await site_of(request).room.read(lambda tx: standings.profile(tx, name))
    me = await profile_of(request)
    played = {Rules.parse(game): figures for game, figures in player.played.items()}
    return render(
        request, "people/profile.html", player=player, played=played, me=me, moment=moment
    )
