"""Whose count a try at a password goes against. Only wrong ones stay counted."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from fastapi import Request, Response

from bura.cardroom import Refusal, StorageError
from bura.cardroom.people import devices, names
from bura.web.context import DEVICE_COOKIE, address_of, set_cookie, site_of, token_of
from bura.web.rates import ACTIONS, PASSWORDS, SIGN_INS, WRONG_SIGN_INS


@asynccontextmanager
async def password_guess(request: Request, name: str) -> AsyncIterator[None]:
    """The devices that the owner uses have a count of their own, which strangers cannot spend."""
    site, token, marks = site_of(request), token_of(request), _marks(request)
    if owner := await site.room.read(lambda tx: devices.recognise(tx, name, token, marks)):
        async with signed_in_guess(request, owner):
            yield
    else:
        whose = f"for {names.key_of(name)[: 2 * names.LONGEST]}"
        async with site.rates.guessing(PASSWORDS, whose), address_guess(request):
            yield


@asynccontextmanager
async def signed_in_guess(request: Request, player_id: str) -> AsyncIterator[None]:
    rates = site_of(request).rates
    await rates.spend(ACTIONS, player_id)
    await rates.spend(SIGN_INS, address_of(request))
    async with rates.guessing(PASSWORDS, f"by {player_id}"):
        yield


@asynccontextmanager
async def address_guess(request: Request) -> AsyncIterator[None]:
    rates, address = site_of(request).rates, address_of(request)
    async with rates.guessing(WRONG_SIGN_INS, address):
        await rates.spend(SIGN_INS, address)
        yield


async def trust_device(request: Request, response: Response, token: str) -> None:
    """Mark this browser as one that the token's owner uses."""
    old = _marks(request)
    # The answer may hold a code that is shown once, and is worth more than the mark.
    with suppress(Refusal, StorageError):
        if marks := await site_of(request).room.write(lambda tx: devices.trust(tx, token, old)):
            set_cookie(request, response, DEVICE_COOKIE, ".".join(marks))


def _marks(request: Request) -> list[str]:
    marks = request.cookies.get(DEVICE_COOKIE, "").split(".")
    return [mark for mark in marks if mark.isascii() and mark.isalnum()][: devices.MOST_MARKS]
