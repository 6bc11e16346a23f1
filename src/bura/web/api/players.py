"""Routes for players and their money."""

from typing import Literal

from fastapi import APIRouter, Request, Response
from pydantic import Field
from typing_extensions import TypedDict

from bura.cardroom import Transaction
from bura.cardroom.people import bot_accounts, players
from bura.cardroom.people.moderation import settings
from bura.wallet import StakeError, parse_stake
from bura.web.api.bodies import Body, WrittenRules, read_rules
from bura.web.api.commands import perform
from bura.web.api.wire import ProfileJson, profile_json
from bura.web.club import INVITATION_COOKIE
from bura.web.context import TOKEN_COOKIE, PlayerId, address_of, set_cookie, site_of
from bura.web.rates import NEW_GUESTS
from bura.web.refusals import RefusalJson, explain

router = APIRouter(tags=["players"])


class Repertoire(Body):
    rules: list[WrittenRules] = Field(examples=[["standard", "standard to=7 raises=on"]])


class TokenJson(TypedDict):
    token: str


class StakeJson(TypedDict):
    stake: str | None
    refusal: RefusalJson | None


@router.post("/guests")
async def create_guest(request: Request, response: Response, invitation: str = "") -> TokenJson:
    """A new player with play money. Send the token as `Authorization: Bearer TOKEN`.

    A site that is invite-only needs the `invitation`: the last part of its link.
    """
    site = site_of(request)
    await site.rates.spend(NEW_GUESTS, address_of(request))

    def command(tx: Transaction) -> str:
        settings.require_invited(tx, invitation or request.cookies.get(INVITATION_COOKIE, ""))
        return players.admit_guest(tx)

    token = await site.room.write(command)
    # A browser's guest lives in its cookie alone. A program, which sends no Origin, has the token.
    old = request.cookies.get(TOKEN_COOKIE) if "origin" in request.headers else None
    if not (old and await site.room.identify(old)):
        set_cookie(request, response, TOKEN_COOKIE, token)
    return {"token": token}


@router.get("/me")
async def get_me(request: Request, player_id: PlayerId) -> ProfileJson:
    room = site_of(request).room
    room.feeds.online.note_poll(player_id)
    return profile_json(await room.read(lambda tx: players.profile(tx, player_id)))


@router.post("/me/refill", response_model=ProfileJson)
async def refill(request: Request, player_id: PlayerId) -> Response:
    """More play money, once balance and held money together are below the least stake."""
    return await perform(
        request, player_id, None, lambda tx: profile_json(players.refill(tx, player_id))
    )


@router.post("/me/rules", response_model=ProfileJson)
async def declare_rules(request: Request, player_id: PlayerId, body: Repertoire) -> Response:
    """For a bot account: all the rules that it may be challenged to."""
    rules = [*map(read_rules, body.rules)]

    def command(tx: Transaction) -> ProfileJson:
        bot_accounts.declare(tx, player_id, rules)
        return profile_json(players.profile(tx, player_id))

    return await perform(request, player_id, body, command)


@router.get("/stake")
async def read_stake(
    request: Request, typed: str, unit: Literal["rial", "toman"] = "rial"
) -> StakeJson:
    """What the site makes of a typed stake. Half-typed text is no error, so both are a 200.

    `unit` is for text that names none.
    """
    try:
        return {"stake": str(parse_stake(typed, in_tomans=unit == "toman")), "refusal": None}
    except StakeError as error:
        return {"stake": None, "refusal": explain(request, error)[1]}
