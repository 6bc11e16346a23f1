"""Routes for operators' acts. What they look at is on their pages."""

from collections.abc import Callable

from fastapi import APIRouter, Depends, Request, Response
from pydantic import Field
from typing_extensions import TypedDict

from bura.cardroom import Transaction
from bura.cardroom.people.moderation import (
    operators,
    reports,
    resets,
    sanctions,
    settings,
    tournaments,
)
from bura.web.api.accounts import DoneJson, NameJson
from bura.web.api.bodies import Body
from bura.web.api.commands import perform
from bura.web.context import require_player, site_of, token_of
from bura.web.rates import ACTIONS


async def require_operator(request: Request) -> None:
    await site_of(request).room.read(lambda tx: _operator(tx, request))


# On the router, so that no new route can be left open.
router = APIRouter(prefix="/admin", tags=["operators"], dependencies=[Depends(require_operator)])


class Subject(Body):
    # Not in the path, which is kept with an idempotency key, and would outlast an erasure.
    player: str = Field(description="The account's name.")


class NewName(Subject):
    name: str = Field("", description="With none, a plain one is drawn.")


class Ban(Subject):
    reason: str = Field("", description="For the log.")


class Resolution(Subject):
    up_to: int | None = Field(None, description="The number of the last report that you have read.")


class TournamentSubject(Body):
    tournament: str = Field(description="Its id.", pattern=r"^\w+$")


class NewTournamentName(TournamentSubject):
    name: str = Field("", description="With none, a plain one is drawn.")


class NewNotice(Body):
    text: str = Field(description="Empty, it takes the notice down.")


class InviteOnly(Body):
    on: bool


class CountJson(TypedDict):
    count: int


class LinkJson(TypedDict):
    path: str


class InvitationJson(TypedDict):
    path: str | None  # None while the site is open to all


@router.post("/rename", response_model=NameJson)
async def rename(request: Request, body: NewName) -> Response:
    """The old name leaves their games, and still signs them in."""
    answer = await _act(
        request, body, lambda tx, by: {"name": sanctions.rename(tx, by, body.player, body.name)}
    )
    await site_of(request).room.follow_ups.finish()
    return answer


@router.post("/ban", response_model=NameJson)
async def ban(request: Request, body: Ban) -> Response:
    """Their tokens end, they resign their games, and they leave every offer."""
    answer = await _act(
        request, body, lambda tx, by: {"name": sanctions.ban(tx, by, body.player, body.reason)}
    )
    await site_of(request).room.follow_ups.finish()
    return answer


@router.post("/unban", response_model=NameJson)
async def unban(request: Request, body: Subject) -> Response:
    return await _act(request, body, lambda tx, by: {"name": sanctions.unban(tx, by, body.player)})


@router.post("/void-ratings", response_model=CountJson)
async def void_ratings(request: Request, body: Subject) -> Response:
    """Their rated games so far stop counting, for their opponents too."""
    return await _act(
        request, body, lambda tx, by: {"count": sanctions.void_ratings(tx, by, body.player)}
    )


@router.post("/reset-link")
async def make_reset_link(request: Request, body: Subject) -> LinkJson:
    """It is a credential, so it is not kept for a retry: a repeat gets a new one in its place."""
    site = site_of(request)
    await site.rates.spend(ACTIONS, await require_player(request))
    path = await site.room.write(
        lambda tx: resets.make_link(tx, _operator(tx, request), body.player)
    )
    return {"path": path}


@router.post("/resolve-reports", response_model=CountJson)
async def resolve_reports(request: Request, body: Resolution) -> Response:
    return await _act(
        request, body, lambda tx, by: {"count": reports.resolve(tx, by, body.player, body.up_to)}
    )


@router.post("/rename-tournament", response_model=DoneJson)
async def rename_tournament(request: Request, body: NewTournamentName) -> Response:
    def act(tx: Transaction, by: str) -> DoneJson:
        tournaments.rename(tx, by, body.tournament, body.name)
        return {}

    return await _act(request, body, act)


@router.post("/cancel-tournament", response_model=DoneJson)
async def cancel_any_tournament(request: Request, body: TournamentSubject) -> Response:
    """Every entry goes back."""

    def act(tx: Transaction, by: str) -> DoneJson:
        tournaments.cancel(tx, by, body.tournament)
        return {}

    return await _act(request, body, act)


@router.post("/notice", response_model=DoneJson)
async def post_notice(request: Request, body: NewNotice) -> Response:
    def act(tx: Transaction, by: str) -> DoneJson:
        settings.post_notice(tx, by, body.text)
        return {}

    return await _change_settings(request, body, act)


@router.post("/invite-only", response_model=InvitationJson)
async def set_invite_only(request: Request, body: InviteOnly) -> Response:
    def act(tx: Transaction, by: str) -> InvitationJson:
        settings.set_invite_only(tx, by, body.on)
        return {"path": settings.invitation_link(tx)}

    return await _change_settings(request, body, act)


@router.post("/invitation", response_model=InvitationJson)
async def replace_invitation(request: Request) -> Response:
    """The old link lets nobody else in."""

    def act(tx: Transaction, by: str) -> InvitationJson:
        settings.replace_invitation(tx, by)
        return {"path": settings.invitation_link(tx)}

    return await _change_settings(request, None, act)


async def _act(
    request: Request, body: Body | None, act: Callable[[Transaction, str], object]
) -> Response:
    """Who acts is asked again in the act's own transaction, since they may just have lost it."""
    player_id = await require_player(request)
    return await perform(request, player_id, body, lambda tx: act(tx, _operator(tx, request)))


async def _change_settings(
    request: Request, body: Body | None, act: Callable[[Transaction, str], object]
) -> Response:
    answer = await _act(request, body, act)
    await site_of(request).room.feeds.bulletin.refresh()
    return answer


def _operator(tx: Transaction, request: Request) -> str:
    return operators.require(tx, token_of(request) or "")
