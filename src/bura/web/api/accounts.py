"""Routes for accounts and tokens. Their answers hold credentials, so none is kept for a retry."""

from fastapi import APIRouter, Request, Response
from pydantic import Field
from typing_extensions import TypedDict

from bura.cardroom import Transaction
from bura.cardroom.people import accounts, tokens
from bura.cardroom.people.moderation import resets
from bura.cardroom.retries import Attempt
from bura.web.api.bodies import Body
from bura.web.api.commands import perform
from bura.web.api.guesses import address_guess, password_guess, signed_in_guess, trust_device
from bura.web.api.players import TokenJson
from bura.web.context import TOKEN_COOKIE, PlayerId, set_cookie, site_of, token_of
from bura.web.rates import ACTIONS

router = APIRouter(tags=["accounts"])


class Credentials(Body):
    name: str
    password: str


class NewAccount(Credentials):
    is_bot: bool = Field(False, description="Marks the account, for good, as played by a program.")


class Recovery(Credentials):
    recovery_code: str


class Password(Body):
    password: str


class ResetLink(Body):
    secret: str = Field(description="What follows the # in the link.")


class Reset(ResetLink, Password):
    pass


class NewPassword(Password):
    new_password: str


class SignOut(Body):
    everywhere: bool = False


class Deletion(Body):
    password: str = Field("", description="A guest needs none.")


class NewToken(Body):
    label: str


class CodeJson(TypedDict):
    recovery_code: str


class NameJson(TypedDict):
    name: str


class AccountJson(CodeJson, NameJson):
    pass


class RecoveryJson(CodeJson, TokenJson):
    pass


class ApiTokenJson(TypedDict):
    id: str
    label: str
    created_ms: int


class NewTokenJson(ApiTokenJson, TokenJson):
    pass


class ApiTokensJson(TypedDict):
    tokens: list[ApiTokenJson]


class DoneJson(TypedDict):
    pass


@router.post("/accounts")
async def create_account(
    request: Request, response: Response, player_id: PlayerId, body: NewAccount
) -> AccountJson:
    """Give this guest a name and a password. The recovery code is shown only now."""
    room, token, attempt = site_of(request).room, _token(request), _attempt(request)
    async with signed_in_guess(request, player_id):
        made = await accounts.register(room, token, body.name, body.password, body.is_bot, attempt)
    await trust_device(request, response, token)
    return {"name": made.name, "recovery_code": made.recovery_code}


@router.post("/sessions")
async def sign_in(request: Request, response: Response, body: Credentials) -> TokenJson:
    async with password_guess(request, body.name):
        token = await accounts.sign_in(site_of(request).room, body.name, body.password)
    await _sign_in_browser(request, response, token)
    return {"token": token}


@router.post("/recoveries")
async def recover(request: Request, response: Response, body: Recovery) -> RecoveryJson:
    """Set a new password. Every session and API token ends, and the code is replaced."""
    room, attempt = site_of(request).room, _attempt(request)
    # Not counted against the name, so a stranger's guesses cannot lock its owner out of this too.
    async with address_guess(request):
        token, code = await accounts.recover(
            room, body.name, body.recovery_code, body.password, attempt
        )
    await _sign_in_browser(request, response, token)
    return {"token": token, "recovery_code": code}


@router.post("/resets/check")
async def check_reset(request: Request, body: ResetLink) -> NameJson:
    """Whose password an operator's link would set, if it works just now. It is not spent."""
    async with address_guess(request):
        return {"name": await site_of(request).room.read(lambda tx: resets.check(tx, body.secret))}


@router.post("/resets")
async def reset(request: Request, response: Response, body: Reset) -> RecoveryJson:
    """As a recovery, with an operator's link. It is refused while the account has a game."""
    room, attempt = site_of(request).room, _attempt(request)
    async with address_guess(request):
        token, code = await accounts.reset(room, body.secret, body.password, attempt)
    await _sign_in_browser(request, response, token)
    return {"token": token, "recovery_code": code}


@router.post("/me/sign-out")
async def sign_out(request: Request, response: Response, body: SignOut | None = None) -> DoneJson:
    token, everywhere = _token(request), bool(body and body.everywhere)
    await trust_device(request, response, token)
    await site_of(request).room.write(lambda tx: tokens.sign_out(tx, token, everywhere=everywhere))
    _drop_cookie(request, response)
    return {}


@router.post("/me/password")
async def change_password(
    request: Request, response: Response, player_id: PlayerId, body: NewPassword
) -> DoneJson:
    """Every other session ends."""
    room, token, attempt = site_of(request).room, _token(request), _attempt(request)
    async with signed_in_guess(request, player_id):
        await accounts.change_password(room, token, body.password, body.new_password, attempt)
    await trust_device(request, response, token)
    return {}


@router.post("/me/recovery-code")
async def renew_recovery_code(request: Request, player_id: PlayerId, body: Password) -> CodeJson:
    """The old code stops working."""
    async with signed_in_guess(request, player_id):
        code = await accounts.renew_code(site_of(request).room, _token(request), body.password)
    return {"recovery_code": code}


@router.post("/me/delete")
async def delete_me(
    request: Request, response: Response, player_id: PlayerId, body: Deletion | None = None
) -> DoneJson:
    """Erase this player for good. It is refused while they have a game or an offer open."""
    async with signed_in_guess(request, player_id):
        await accounts.delete(site_of(request).room, _token(request), body.password if body else "")
    _drop_cookie(request, response)
    return {}


@router.get("/me/tokens", response_model=ApiTokensJson)
async def list_tokens(request: Request, player_id: PlayerId) -> object:
    found = await site_of(request).room.read(lambda tx: tokens.api_tokens(tx, player_id))
    return {"tokens": [each._asdict() for each in found]}


@router.post("/me/tokens", response_model=NewTokenJson)
async def create_token(request: Request, player_id: PlayerId, body: NewToken) -> object:
    """A token for a program. It can play and read, but cannot change the account."""
    site, session, attempt = site_of(request), _token(request), _attempt(request)
    await site.rates.spend(ACTIONS, player_id)
    described, token = await site.room.write(
        lambda tx: tokens.create_api_token(
            tx, tokens.session_owner(tx, session), body.label, attempt
        )
    )
    return {**described._asdict(), "token": token}


@router.post("/me/tokens/{id}/revoke", response_model=DoneJson)
async def revoke_token(request: Request, player_id: PlayerId, id: str) -> Response:
    session = _token(request)

    def command(tx: Transaction) -> DoneJson:
        tokens.revoke(tx, tokens.session_owner(tx, session), id)
        return {}

    return await perform(request, player_id, None, command)


def _token(request: Request) -> str:
    return token_of(request) or ""


def _attempt(request: Request) -> Attempt:
    now_ms = site_of(request).room.runtime.now_ms()
    return Attempt(request.scope["path"], request.headers.get("idempotency-key"), now_ms)


async def _sign_in_browser(request: Request, response: Response, token: str) -> None:
    set_cookie(request, response, TOKEN_COOKIE, token)
    await trust_device(request, response, token)


def _drop_cookie(request: Request, response: Response) -> None:
    if request.cookies.get(TOKEN_COOKIE) == _token(request):
        response.delete_cookie(TOKEN_COOKIE)
