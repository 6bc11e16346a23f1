"""Every refusal's stable code, with its HTTP status and its message."""

import logging
from collections.abc import Sequence
from typing import Any

from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse
from typing_extensions import TypedDict

from bura.cardroom import Refusal, StorageError
from bura.rules import NotationError, Rules
from bura.wallet import LEAST_STAKE, MOST_STAKE, StakeError
from bura.web.flaws import flaw_of, set_apart
from bura.web.languages import Language, language_of, mark

MESSAGES: dict[str, tuple[int, str]] = {
    # The request itself
    "bad_json": (400, mark("The request is not a JSON object sent as application/json.")),
    "missing_field": (422, mark("The request needs the field “{field}”.")),
    "unknown_field": (422, mark("The request has an unknown field, “{field}”.")),
    "bad_field": (422, mark("The field “{field}” has the wrong kind of value.")),
    "too_large": (413, mark("A request or message may be at most 16 KiB.")),
    "too_slow": (408, mark("The request took too long to arrive. Send it again.")),
    "foreign_origin": (403, mark("This request came from another site's page.")),
    "not_signed_in": (401, mark("The site does not know you. Reload the page, or send a token.")),
    "not_found": (404, mark("There is no such page.")),
    "wrong_method": (405, mark("This address does not take that kind of request.")),
    "rate_limited": (429, mark("That is too many requests. Try again in {seconds} s.")),
    "bad_key": (422, mark("A key is 1 to 255 printable ASCII characters.")),
    "key_reused": (422, mark("That key was already used for a different request.")),
    "storage_failed": (503, mark("The site cannot reach its records just now. Try again soon.")),
    # Starting a game
    "bad_amount": (422, mark("That is not an amount. Write it like {least}.")),
    "stake_too_low": (422, mark("The least stake is {least} rials.")),
    "stake_too_high": (422, mark("The most that you can stake is {most} rials.")),
    "insufficient_balance": (409, mark("That is more than your balance of {balance} rials.")),
    "refill_not_needed": (409, mark("You can refill once you have less than {least} rials.")),
    "bad_seed": (422, mark("A seed is 1 to 64 Latin letters, digits, hyphens or underscores.")),
    "stale_commitment": (
        409,
        mark("That commitment has been used. Deal again, under the new one."),
    ),
    "unknown_opponent": (422, mark("There is no such opponent. Choose from: {names}.")),
    "bad_rules": (422, mark("Those rules cannot be read. {cause}")),
    "unsupported_rules": (422, mark("This site has no table for “{rules}”.")),
    # Offers
    "only_for_friends": (422, mark("The field “{field}” is only for a game with a friend.")),
    "only_for_two": (422, mark("The field “{field}” is only for a game of two.")),
    "too_many_offers": (409, mark("You can have at most {count} offers open. Cancel one first.")),
    "offer_gone": (409, mark("That offer is no longer open.")),
    "own_offer": (409, mark("You cannot play against yourself.")),
    "not_invited": (403, mark("That offer is meant for somebody else.")),
    "not_your_offer": (403, mark("Only its maker can cancel that offer.")),
    "already_seated": (409, mark("You already have a seat at this table.")),
    "seat_taken": (409, mark("That seat is taken. Choose another.")),
    "no_such_seat": (422, mark("The seats at this table are numbered from 0 to {last}.")),
    "player_away": (409, mark("Somebody at this table is away. Try again once they are back.")),
    "nothing_to_fill": (
        409,
        mark("Computers take only the empty seats at a table of three or four."),
    ),
    "host_cannot_leave": (409, mark("The host cannot leave a table, but can cancel it.")),
    "too_many_returns": (409, mark("You have left this table too often. The limit is {count}.")),
    "reserved_seed": (422, mark("The seed “house” is the computer's. Choose another.")),
    "no_rematch": (409, mark("A rematch follows a finished game between people.")),
    # Accounts
    "bad_name": (
        422,
        mark(
            "A name is {shortest} to {longest} letters and digits, begins with a letter, "
            "and keeps to one alphabet: Persian, Latin or Cyrillic."
        ),
    ),
    "name_taken": (409, mark("That name, or one that looks just like it, is taken.")),
    "bad_password": (422, mark("A password is {shortest} to {longest} characters long.")),
    "wrong_password": (403, mark("The name or the password is wrong.")),
    "wrong_recovery_code": (403, mark("The name or the recovery code is wrong.")),
    "has_account": (409, mark("You already have an account.")),
    "needs_account": (403, mark("Choose a name and a password first.")),
    "needs_session": (403, mark("An API token cannot do this. Sign in with the password.")),
    "no_such_player": (404, mark("There is no player by that name.")),
    "bad_label": (422, mark("A label is 1 to {longest} characters long.")),
    "too_many_tokens": (409, mark("You can have at most {count} tokens. Revoke one first.")),
    "no_such_token": (404, mark("You have no such token.")),
    "not_a_bot": (403, mark("Only a bot's account says which rules it plays.")),
    "too_many_rules": (422, mark("A bot may list at most {count} sets of rules.")),
    "games_unfinished": (409, mark("Finish your games and cancel your offers first.")),
    # Playing
    "not_dealt": (409, mark("No cards have been dealt in this game.")),
    "not_seated": (403, mark("You are only watching this game.")),
    "no_hints": (403, mark("Hints are only for your running games against the computer.")),
    "unknown_phrase": (422, mark("There is no such phrase. Choose from: {names}.")),
    "too_many_sockets": (
        429,
        mark("You can keep at most {count} live connections. Close some tabs."),
    ),
    "no_such_game": (404, mark("You have no game at this address.")),
    "game_not_over": (409, mark("The record is ready once the game is over.")),
    "stale_version": (409, mark("The game has moved on. Look at the table again.")),
    "bad_action": (422, mark("That is not an action. Write it like “lead Qs Ks” or “claim”.")),
    "game_over": (409, mark("The game is over.")),
    "not_your_turn": (409, mark("It is not your turn.")),
    "not_in_hand": (422, mark("You do not hold those cards.")),
    "mixed_suits": (422, mark("The cards of a lead must be of one suit.")),
    "must_answer": (422, mark("Answer the cards on the table first.")),
    "nothing_to_answer": (422, mark("You are on lead, so there is nothing to answer.")),
    "wrong_count": (422, mark("Answer with as many cards as were led.")),
    "does_not_beat": (422, mark("Each led card needs a higher card of its suit, or a trump.")),
    "no_molodka": (422, mark("Molodka is a full hand of one suit.")),
    "lead_stands": (422, mark("Molodka does not displace a lead of a full hand.")),
    "cannot_claim": (422, mark("A defender may claim only with Molodka.")),
    "cannot_pass": (422, mark("You may pass only once the last cards have been played.")),
    "no_claims": (422, mark("Nobody claims in this game.")),
    "between_deals": (409, mark("The next deal has not begun yet.")),
    "no_raises": (422, mark("This game is played without raises.")),
    "open_offer": (422, mark("Answer the raise first.")),
    "no_offer": (422, mark("There is no raise to answer.")),
    "highest_value": (422, mark("A deal cannot be worth more than 6.")),
    "raised_last": (422, mark("Your side made the last raise, so the next is theirs.")),
    "needless_raise": (422, mark("Winning this deal wins you the match, so you cannot raise.")),
    "crawford": (422, mark("Nobody may raise in the Crawford deal.")),
    # The coach
    "coach_busy": (429, mark("The coach has too much to look at. Try again in {seconds} s.")),
    "no_such_puzzle": (404, mark("There is no such puzzle.")),
    "no_such_theme": (404, mark("There is no such theme. Choose from: {names}.")),
    "record_too_large": (413, mark("A record may be at most 1 MiB.")),
    "bad_record": (422, mark("This record cannot be replayed. {cause}")),
    "bad_record_line": (422, mark("Line {line} of the record: {cause}")),
}

# By a refusal's `because`.
_EXACT_MESSAGES = {
    "maker_away": mark("Whoever made this offer is away. Try again once they are back."),
    "bot_lacks_rules": mark("{name} does not play “{rules}”."),
    "not_host": mark("Only the host can fill the empty seats."),
    "has_company": mark("Somebody has sat down at your own table, so you stay there."),
    "no_seat": mark("You have no seat at this table."),
    "seats_drawn": mark("In a game of two the seats are drawn, and cannot be chosen."),
    "player_left": mark("That player has left the site."),
}

EXPECTED = (Refusal, StakeError, StorageError, RequestValidationError, HTTPException)

_BY_STATUS = {404: "not_found", 405: "wrong_method"}
_BY_FAULT = {"missing": "missing_field", "extra_forbidden": "unknown_field"}

_log = logging.getLogger(__name__)


class RefusalJson(TypedDict):
    code: str
    message: str


DOCUMENTED: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": RefusalJson, "description": "A refusal. Nothing has changed."}
}


def explain(request: HTTPConnection, error: Exception) -> tuple[int, RefusalJson]:
    """The status and body for one of the `EXPECTED` errors, in the reader's language."""
    refusal = _as_refusal(error)
    status, message = MESSAGES[refusal.code]
    message = _EXACT_MESSAGES.get(refusal.because or "", message)
    language = language_of(request)
    details = {name: _in_words(value, language) for name, value in refusal.details.items()}
    text = language.translate(message, **{"least": LEAST_STAKE, "most": MOST_STAKE, **details})
    return status, {"code": refusal.code, "message": text}


def as_json(request: HTTPConnection, error: Exception) -> JSONResponse:
    status, body = explain(request, error)
    headers = dict(error.headers or {}) if isinstance(error, HTTPException) else {}
    if status == 401:
        headers["WWW-Authenticate"] = "Bearer"
    if isinstance(error, Refusal) and "seconds" in error.details:
        headers["Retry-After"] = str(error.details["seconds"])
    return JSONResponse(body, status, headers)


def _in_words(detail: object, language: Language) -> object:
    if isinstance(detail, NotationError):
        return flaw_of(detail, language)
    return set_apart(str(detail), language) if isinstance(detail, Rules) else detail


def _as_refusal(error: Exception) -> Refusal:
    match error:
        case Refusal():
            return error
        case StakeError():
            return Refusal(error.code)
        case RequestValidationError():
            return _field_refusal(error.errors(), skip=1)  # past "body" or "query"
        case ValidationError():
            return _field_refusal(error.errors(), skip=0)
        case HTTPException():
            # FastAPI's only other one is its 400 for a body that cannot be parsed.
            return Refusal(_BY_STATUS.get(error.status_code, "bad_json"))
        case _:
            _log.error("%s", error)
            return Refusal("storage_failed")


def _field_refusal(faults: Sequence[Any], skip: int) -> Refusal:
    kind, place = faults[0]["type"], faults[0]["loc"][skip:]
    if kind == "json_invalid" or not place:
        return Refusal("bad_json")
    return Refusal(_BY_FAULT.get(kind, "bad_field"), field=ascii(str(place[0])[:40])[1:-1])
