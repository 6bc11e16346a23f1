"""Requests that outlast a restart of the site, and take effect once however often they are sent."""

import logging
import random
import re
import secrets
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import cast

import httpx

from bura.client.errors import SiteError
from bura.client.wire import Json

TIMEOUT_SECONDS = 10
_TOO_MANY_REQUESTS = 429

_log = logging.getLogger("bura.client")


class Api:
    def __init__(self, site: str, token: str, patience_seconds: float) -> None:
        site, token = site.strip().rstrip("/"), token.strip()
        if not re.fullmatch(r"(?i)https?://([\w.-]+|\[[\da-f:]+\])(:\d{1,5})?(/[^\s?#]*)?", site):
            raise ValueError(f"a site's address is like http://127.0.0.1:8731, not {site!r}")
        if not re.fullmatch(r"[!-~]+", token):
            raise ValueError("a token is one word of ASCII, as the site showed it")
        self.site = site
        self.url = httpx.URL(f"{site.removesuffix('/api/v1')}/api/v1/")
        self.headers = {"Authorization": f"Bearer {token}"}
        self._http = httpx.Client(base_url=self.url, headers=self.headers, timeout=TIMEOUT_SECONDS)
        self._patience_seconds = patience_seconds
        self._has_answered = False

    def get(self, path: str) -> Json:
        return self._read(self._send(self._http.build_request("GET", path)))

    def get_file(self, path: str) -> bytes:
        return self._send(self._http.build_request("GET", path)).content

    def post(self, path: str, **body: object) -> Json:
        return self.post_under(new_key(), path, body)

    def post_under(self, key: str, path: str, body: Json) -> Json:
        headers = {"Idempotency-Key": key}
        return self._read(
            self._send(self._http.build_request("POST", path, json=body, headers=headers))
        )

    def post_in_parting(self, path: str) -> None:
        """One try, whatever comes of it."""
        with suppress(httpx.HTTPError):
            self._http.post(path)

    def close(self) -> None:
        self._http.close()

    def _send(self, request: httpx.Request) -> httpx.Response:
        deadline = time.monotonic() + self._patience_seconds
        for attempt, pause_seconds in enumerate(pauses()):
            try:
                response = self._http.send(request)
            except httpx.TransportError as error:
                cause = str(error) or type(error).__name__
            else:
                if response.is_success:
                    return response
                if not (response.is_server_error or response.status_code == _TOO_MANY_REQUESTS):
                    raise self._refusal(response)
                cause = f"it answered {response.status_code} {response.reason_phrase}"
                if (asked := response.headers.get("Retry-After", "")).isdecimal():
                    pause_seconds = int(asked)
            # A site that has never answered is more likely mistyped than restarting.
            if not self._has_answered or time.monotonic() + pause_seconds > deadline:
                break
            if attempt == 0:
                _log.warning("Waiting for %s: %s", self.site, cause)
            time.sleep(pause_seconds)
        raise SiteError("unreachable", f"cannot reach {self.site}: {cause}")

    def _read(self, response: httpx.Response) -> Json:
        try:
            answer = response.json()
        except ValueError:
            answer = None
        if not isinstance(answer, dict):
            raise self._not_a_site(response)
        self._has_answered = True
        return cast(Json, answer)

    def _refusal(self, response: httpx.Response) -> SiteError:
        match self._read(response):
            case {"code": "not_signed_in"}:
                return SiteError("not_signed_in", f"{self.site} does not know this token")
            case {"code": str(code), "message": str(message)}:
                return SiteError(code, message)
        return self._not_a_site(response)

    def _not_a_site(self, response: httpx.Response) -> SiteError:
        # A redirect is not followed, because the token was meant for this address alone.
        moved = response.headers.get("Location")
        cause = f"has moved to {moved}" if moved else "does not answer as a Bura site does"
        return SiteError("unreachable", f"{self.site} {cause}")


def new_key() -> str:
    return secrets.token_hex(16)


def pauses() -> Iterator[float]:
    """Seconds between tries. They are uneven, so that clients do not all return at once."""
    seconds = 0.05
    while True:
        yield seconds * random.uniform(0.5, 1)
        seconds = min(2 * seconds, 2)
