"""The site's languages: choosing one, translating, and writing numbers in it."""

import io
import re
from dataclasses import dataclass
from functools import cache
from gettext import GNUTranslations, NullTranslations, c2py
from pathlib import Path

from babel import Locale
from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.plurals import get_plural
from babel.messages.pofile import read_po
from starlette.requests import HTTPConnection

from bura.coach.facts import SENTENCES
from bura.wallet import Amount

LANGUAGE_COOKIE = "bura_language"
SENDER_PARAMETER = "from"  # in a shared link, the language of whoever sent it
LOCALES = Path(__file__).parent / "locales"

# The coach has a catalogue of its own in the browser, so that the first load carries none of it.
BROWSER_DOMAINS = ("browser", "coach-browser")

_WEIGHTED_TAG = re.compile(r"(?:^|,)\s*([a-z]+)[a-z0-9-]*\s*(?:;\s*q=([01](?:\.\d{0,3})?))?")


@dataclass(frozen=True, slots=True)
class Language:
    code: str
    name: str  # its own
    direction: str
    numerals: str  # the ten digits, then the marks between groups and before a fraction

    def translate(self, message: str, /, **values: object) -> str:
        text = self.messages.gettext(message)
        return text.format_map({name: self.write(value) for name, value in values.items()})

    @property
    def messages(self) -> NullTranslations:
        return _compiled(self.code)

    def write(self, value: object) -> object:
        """Numbers and amounts in this language's digits. Anything else is left as it is."""
        if isinstance(value, Amount):
            rials, hundredths = divmod(abs(value.hundredths), 100)
            plain = f"{rials:,}.{hundredths:02}".removesuffix(".00")
        elif isinstance(value, int):
            plain = f"{value:,}"
        else:
            return value
        return plain.translate(str.maketrans("0123456789,.", self.numerals))


LANGUAGES = {
    "fa": Language("fa", "فارسی", "rtl", "۰۱۲۳۴۵۶۷۸۹٬٫"),
    "en": Language("en", "English", "ltr", "0123456789,."),
    "ru": Language("ru", "Русский", "ltr", "0123456789\u00a0,"),
}


def mark(message: str) -> str:
    """Mark a message for the catalogues. It is translated later, once the reader is known."""
    return message


def language_of(request: HTTPConnection) -> Language:
    """The language in the address, else the one chosen before, else the browser's best."""
    tags = _WEIGHTED_TAG.findall(request.headers.get("accept-language", "")[:500].lower())
    accepted = [(float(weight or 1), code) for code, weight in tags]
    wishes = (
        request.query_params.get("lang"),
        request.cookies.get(LANGUAGE_COOKIE),
        *(code for weight, code in sorted(accepted, key=lambda tag: -tag[0]) if weight),
    )
    # What fetches a link for a chat app often names no language at all.
    otherwise = (None if accepted else senders_language(request)) or LANGUAGES["en"]
    return next((LANGUAGES[code] for code in wishes if code in LANGUAGES), otherwise)


def senders_language(request: HTTPConnection) -> Language | None:
    return LANGUAGES.get(request.query_params.get(SENDER_PARAMETER, ""))


@cache
def browser_messages(code: str, domain: str = "browser") -> dict[str, str | list[str]]:
    """The translations that scripts need. A plural has a form for each of the language's."""
    return {
        message.id if isinstance(message.id, str) else message.id[0]: (
            message.string if isinstance(message.string, str) else list(message.string)
        )
        for message in _catalogue(code, domain)
        if message.id and message.string
    }


@cache
def coach_messages(code: str) -> dict[str, str | list[str]]:
    """The same for the coach's scripts, with each fact's sentence under its code."""
    messages = browser_messages(code, "coach-browser")
    facts = {f"fact {fact}": messages.get(text, text) for fact, text in SENTENCES.items()}
    return {key: text for key, text in messages.items() if key not in SENTENCES.values()} | facts


@cache
def plural_forms(code: str) -> dict[str, int]:
    """For each of the language's plural categories, the index of its form in a catalogue."""
    category_of, form_of = Locale(code).plural_form, c2py(get_plural(code).plural_expr)
    # Catalogues know only whole numbers. A category for fractions alone takes the form of 2.
    return {"other": form_of(2)} | {category_of(n): form_of(n) for n in range(200, -1, -1)}


@cache
def _compiled(code: str) -> NullTranslations:
    # Compiled here, so that installing needs no build step and a checkout is never stale.
    compiled = io.BytesIO()
    write_mo(compiled, _catalogue(code, "server"))
    compiled.seek(0)
    return GNUTranslations(compiled)


def _catalogue(code: str, domain: str) -> Catalog:
    if code == "en":
        return Catalog(locale=code)
    with (LOCALES / code / "LC_MESSAGES" / f"{domain}.po").open("rb") as file:
        return read_po(file, locale=code)
