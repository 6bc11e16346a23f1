"""The pages of tournaments."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from bura.cardroom.games.deals import read_rules
from bura.cardroom.tournaments import organising, overview
from bura.wallet import Amount
from bura.web.context import profile_of, site_of
from bura.web.pages.articles import moment
from bura.web.pages.table import render_table
from bura.web.rendering import render

router = APIRouter(prefix="/tournaments")

_READERS = {"read_rules": read_rules, "amount": Amount, "moment": moment}


@router.get("")
async def listing(request: Request) -> Response:
    listed = await site_of(request).room.read(overview.listing)
    return render(request, "tournaments/list.html", listed=listed, **_READERS)


@router.get("/new")
async def new(
    request: Request, follows: Annotated[str | None, Query(pattern=r"^\w+$")] = None
) -> Response:
    """`follows` names one whose terms fill the form."""
    earlier = None if follows is None else await site_of(request).room.tournaments.get(follows)
    return await render_table(
        request,
        "tournaments/new.html",
        me=await profile_of(request),
        earlier=earlier and earlier.tournament,
        limits=organising,
        **_READERS,
    )


@router.get("/{id}")
async def tournament(request: Request, id: str) -> Response:
    found = await site_of(request).room.tournaments.get(id)
    origin = str(request.base_url).rstrip("/")
    return render(
        request,
        "tournaments/tournament.html",
        tournament=found.tournament,
        origin=origin,
        **_READERS,
    )
