"""The pages for playing other people: offers, the lobby, accounts and standings."""

import io
from typing import Annotated

import segno
from fastapi import APIRouter, Path, Query, Request, Response

from bura.cardroom import Refusal
from bura.cardroom.people import players, standings
from bura.cardroom.people.players import Profile
from bura.rules import Rules
from bura.web.context import find_player, site_of
from bura.web.pages.articles import moment
from bura.web.pages.table import render_table
from bura.web.rendering import render

router = APIRouter()

_LONGEST_LINK = 400


@router.get("/friend")
async def friend(request: Request, invite: Annotated[str, Query(max_length=100)] = "") -> Response:
    return await render_table(request, "people/friend.html", invite=invite)


@router.get("/lobby")
async def lobby(request: Request) -> Response:
    return await render_table(request, "people/lobby.html")


@router.get("/games/{id}/qr.svg")
def qr_code(request: Request, id: Annotated[str, Path(pattern=r"^[\w-]{1,64}$")]) -> Response:
    link = f"{request.base_url}games/{id}"
    if len(link) > _LONGEST_LINK:
        raise Refusal("not_found")
    picture = io.BytesIO()
    segno.make_qr(link).save(picture, kind="svg", omitsize=True, dark="#0b2f2e", light="#fff")
    return Response(picture.getvalue(), media_type="image/svg+xml")


@router.get("/account")
async def account(request: Request) -> Response:
    return await render_table(request, "people/account.html", me=await _me(request))


@router.get("/leaderboard")
async def leaderboard(request: Request) -> Response:
    ranked = await site_of(request).room.read(standings.leaderboard)
    return render(request, "people/leaderboard.html", players=ranked)


@router.get("/players/{name}")
async def profile(request: Request, name: str) -> Response:
    player = await site_of(request).room.read(lambda tx: standings.profile(tx, name))
    me = await _me(request)
    played = {Rules.parse(game): figures for game, figures in player.played.items()}
    return render(
        request, "people/profile.html", player=player, played=played, me=me, moment=moment
    )


async def _me(request: Request) -> Profile | None:
    player_id = await find_player(request)
    if player_id is None:
        return None
    return await site_of(request).room.read(lambda tx: players.profile(tx, player_id))
