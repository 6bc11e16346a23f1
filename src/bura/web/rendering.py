"""Pages from templates, in the reader's language."""

import gzip
from functools import cache, partial
from pathlib import Path

from fastapi import Request, Response
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from bura.web import assets, club
from bura.web.context import TOKEN_COOKIE, reader_of, set_cookie
from bura.web.languages import (
    LANGUAGE_COOKIE,
    LANGUAGES,
    Language,
    browser_messages,
    coach_messages,
    language_of,
    plural_forms,
    senders_language,
)


def render(request: Request, template: str, status: int = 200, /, **values: object) -> Response:
    language = language_of(request)
    # The same page in each language keeps the rest of its query, such as a place in the history.
    addresses = {
        code: f"?{request.url.include_query_params(lang=code).query}" for code in LANGUAGES
    }
    page = _environment(language).get_template(template)
    messages = browser_messages(language.code)
    if template.startswith("coach/"):
        messages = coach_messages(language.code) | messages
    frame = {
        "path": request.url.path,
        "addresses": addresses,
        "messages": messages,
        # For a link's preview, which a chat app fetches once and shows to everybody.
        "in_senders_language": partial(_render_part, senders_language(request) or language),
        "reader": reader_of(request),
        "was_signed_out": reader_of(request) == "" and TOKEN_COOKIE in request.cookies,
        **club.banners(request),
    }
    response = compressed(request, page.render(frame | values), "text/html", status)
    response.headers["Content-Language"] = language.code
    _remember(request, response)
    return response


def compressed(request: Request, text: str, media_type: str, status: int = 200) -> Response:
    """For a caller that can read that."""
    if "gzip" not in request.headers.get("accept-encoding", ""):
        return Response(text, status, media_type=media_type)
    body = gzip.compress(text.encode(), 5)
    return Response(body, status, {"Content-Encoding": "gzip"}, media_type)


def _render_part(language: Language, template: str, /, **values: object) -> Markup:
    return Markup(_environment(language).get_template(template).render(values))


def _remember(request: Request, response: Response) -> None:
    """Keep a language that was just chosen, and renew the player's cookie."""
    if request.query_params.get("lang") in LANGUAGES:
        set_cookie(request, response, LANGUAGE_COOKIE, request.query_params["lang"])
    # An ended token is not renewed, or it could overwrite one that another tab has just got.
    if reader_of(request) and (token := request.cookies.get(TOKEN_COOKIE)):
        set_cookie(request, response, TOKEN_COOKIE, token)


@cache
def _environment(language: Language) -> Environment:
    def fill(text: str, values: dict[str, object]) -> Markup:
        # Both the translation and the values are escaped, unless a value is a template's markup.
        return Markup.escape(text).format(**{k: language.write(v) for k, v in values.items()})

    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    environment.filters["number"] = language.write
    environment.globals.update(
        _=lambda message, **values: fill(language.messages.gettext(message), values),
        ngettext=lambda one, many, count, **values: fill(
            language.messages.ngettext(one, many, count), {"count": count, **values}
        ),
        language=language,
        plural_forms=plural_forms(language.code),
        languages=LANGUAGES.values(),
        static=assets.address(),
    )
    return environment
