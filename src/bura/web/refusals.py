"""An error as its answer: a status, a stable code, and a message in the reader's language."""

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
from bura.web.codes import EXACT_MESSAGES, MESSAGES
from bura.web.flaws import flaw_of, set_apart
from bura.web.languages import Language, language_of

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
    message = EXACT_MESSAGES.get(refusal.because or "", message)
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
