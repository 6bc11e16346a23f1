"""The pages for playing other people: offers, the lobby and accounts."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from bura.web.context import profile_of
from bura.web.pages.table import render_table

router = APIRouter()


@router.get("/friend")
async def friend(request: Request, invite: Annotated[str, Query(max_length=100)] = "") -> Response:
    return await render_table(request, "people/friend.html", invite=invite)


@router.get("/lobby")
async def lobby(request: Request) -> Response:
    return await render_table(request, "people/lobby.html")


@router.get("/account")
async def account(request: Request) -> Response:
    return await render_table(request, "people/account.html", me=await profile_of(request))
