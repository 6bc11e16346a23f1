"""The pages for playing other people: offers, the lobby and accounts."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from bura.cardroom import Refusal, Transaction
from bura.cardroom.people import moderation, players
from bura.cardroom.people.moderation import sanctions, settings
from bura.web.club import INVITATION_COOKIE
from bura.web.context import find_player, set_cookie, site_of
from bura.web.pages.table import render_table
from bura.web.rendering import render

router = APIRouter()


@router.get("/friend")
async def friend(request: Request, invite: Annotated[str, Query(max_length=100)] = "") -> Response:
    return await render_table(request, "people/friend.html", invite=invite)


@router.get("/lobby")
async def lobby(request: Request) -> Response:
    return await render_table(request, "people/lobby.html")


@router.get("/account")
async def account(request: Request) -> Response:
    player_id = await find_player(request)

    def query(tx: Transaction) -> dict[str, object]:
        if player_id is None:
            return {"me": None}
        return {
            "me": players.profile(tx, player_id),
            "is_operator": moderation.is_operator(tx, player_id),
            "former_name": sanctions.recent_former_name(tx, player_id),
        }

    found = await site_of(request).room.read(query)
    return await render_table(request, "people/account.html", **found)


@router.get("/reset")
async def reset(request: Request) -> Response:
    """The same for everybody: only the page's script sees the secret."""
    return await render_table(request, "people/reset.html", me=None)


@router.get("/invitation/{code}")
async def invitation(request: Request, code: str) -> Response:
    """Its script makes the guest, so a chat app's preview of the link makes nobody."""
    current = await site_of(request).room.read(settings.invitation)
    if not (settings.admits(current, code) or await find_player(request)):
        raise Refusal("bad_invitation")
    response = render(request, "people/invitation.html", is_shut_out=False)
    if code == current:
        set_cookie(request, response, INVITATION_COOKIE, code)
    return response
