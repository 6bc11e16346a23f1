"""Undo what keyboards and editors do to text, so that every parser sees one spelling."""

import codecs
import unicodedata

from bura.rules.errors import RecordError

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16, whose mark it begins with
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)

# What Notepad calls "ANSI" in our players' countries, with each one's commonest letters.
_CODE_PAGES = {
    "cp1252": "éèáíóúñüöäçß",
    "cp1251": "оеаинтсрвлкмдпуяыь",
    "cp1256": "اآيىرندمهوتبسلکشز،",
}


def fold(text: str) -> str:
    """Lower case, ASCII digits, plain spaces, and no invisible marks."""
    if text.isascii():
        return text.lower()
    return "".join(
        str(unicodedata.decimal(character, character))
        for character in unicodedata.normalize("NFKC", text)
        if unicodedata.category(character) not in ("Cf", "Mn")
    ).lower()


def quote(text: str) -> str:
    """A user's text for an error message: short, with control characters escaped."""
    return repr(text if len(text) <= 40 else text[:40] + "…")


def decode(data: bytes) -> str:
    """The text of a file, in whichever encoding an editor saved it."""
    encoding = _wide_encoding(data)
    try:
        return data.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        if encoding:
            raise RecordError(f"the file is damaged, or is not {encoding.upper()} text") from None
    # Only names and comments depend on this guess: the pages agree on every card and action.
    readings = {page: data.decode(page, errors="replace") for page in _CODE_PAGES}
    return readings[
        max(readings, key=lambda page: sum(map(readings[page].count, _CODE_PAGES[page])))
    ]


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in the zero half of each ASCII character.
    data = data.rstrip(b"\0")
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if max(even, odd) > len(data) // 16:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None
