"""What a route needs to know of its request: the site, and who is asking."""

from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv6Address, IPv6Network
from typing import Annotated, cast

from fastapi import Depends, Response
from starlette.requests import HTTPConnection

from bura.cardroom import Cardroom, Refusal, StorageError
from bura.cardroom.people import players
from bura.cardroom.people.players import Profile
from bura.web.api.lobby_changes import LobbyChanges
from bura.web.rates import Rates

API = "/api/v1"
TOKEN_COOKIE = "bura_token"
DEVICE_COOKIE = "bura_trusted"

_COOKIE_LIFE_SECONDS = 400 * 24 * 60 * 60  # the most that browsers allow; each visit renews it


@dataclass(frozen=True, slots=True)
class Site:
    room: Cardroom
    rates: Rates
    lobby_changes: LobbyChanges


def site_of(request: HTTPConnection) -> Site:
    return cast(Site, request.app.state.site)


def address_of(request: HTTPConnection) -> str:
    """Whom a rate counts against. One IPv6 household has a whole /64 to choose from."""
    host = request.client.host if request.client else ""
    try:
        address = IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))


def token_of(request: HTTPConnection) -> str | None:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else request.cookies.get(TOKEN_COOKIE)


async def find_player(request: HTTPConnection) -> str | None:
    token = token_of(request)
    if not token:
        return None
    return await site_of(request).room.identify(token)


async def require_player(request: HTTPConnection) -> str:
    player_id = await find_player(request)
    if player_id is None:
        raise Refusal("not_signed_in")
    return player_id


async def note_reader(request: HTTPConnection) -> None:
    """Find out whom a page is drawn for. One that needs no database is still shown without it."""
    with suppress(StorageError):
        request.state.reader = await find_player(request) or ""


def reader_of(request: HTTPConnection) -> str | None:
    """Their id, or "" for nobody. None if it is not known."""
    return getattr(request.state, "reader", None)


async def profile_of(request: HTTPConnection) -> Profile | None:
    player_id = await find_player(request)
    if player_id is None:
        return None
    return await site_of(request).room.read(lambda tx: players.profile(tx, player_id))


PlayerId = Annotated[str, Depends(require_player)]


def set_cookie(request: HTTPConnection, response: Response, name: str, value: str) -> None:
    response.set_cookie(
        name,
        value,
        max_age=_COOKIE_LIFE_SECONDS,
        httponly=True,
        samesite="lax",
        secure=request.url.scheme == "https",
    )
