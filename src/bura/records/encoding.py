"""The text of a file, in whichever encoding an editor saved it."""

import codecs
import re

from bura.rules.errors import Flaw, RecordError

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),  # before UTF-16, whose mark it begins with
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (codecs.BOM_UTF8, "utf-8"),
)

# What Notepad calls "ANSI" in our players' countries, in the order that breaks a tie. Each has
# a pattern for a word that is possible in it, and one for a word that is usual. A record may hold
# a single name of three letters, which is too little for the statistics of a detection library.
_CODE_PAGES = {
    "cp1252": (r"(?=.*[a-zA-Z])[a-zA-ZÀ-ž]{3,}", r"(?=.*[a-zA-Z]).[a-zß-ž]{2,}"),
    "cp1256": (r"[ء-يپچژکگ]+", r"[آئابت-غف-يپچژکگ]+"),
    "cp1251": (r"[А-яЁёЄєІіЇїЎўҐґ]+|[АК][cdhs]|[JQKTA]с", r"[А-ЯЁ]?[а-яё]+|[А-ЯЁ]+"),
}
_WORD = re.compile(r"[^\W\d_]+")


def decode(data: bytes, *, may_be_cut: bool = False) -> str:
    """With `may_be_cut`, half a character at the very end is left out."""
    encoding = encoding_of(data, may_be_cut=may_be_cut)
    if encoding in _CODE_PAGES:
        return data.decode(encoding, errors="replace")
    try:
        return _decode(data, encoding, may_be_cut).removeprefix("\ufeff")
    except UnicodeDecodeError:
        family = encoding.removesuffix("-le").removesuffix("-be").upper()
        raise RecordError.of(Flaw.DAMAGED, encoding=family) from None


def encoding_of(data: bytes, *, may_be_cut: bool = False) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in the zero half of each ASCII character.
    unpadded = data.rstrip(b"\0")
    even, odd = unpadded[0::2].count(0), unpadded[1::2].count(0)
    if max(even, odd) > len(unpadded) // 16:
        return "utf-16-be" if even > odd else "utf-16-le"
    try:
        _decode(data, "utf-8", may_be_cut)
    except UnicodeDecodeError:
        return max(_CODE_PAGES, key=lambda page: _likelihood(data, page))
    return "utf-8"


def _decode(data: bytes, encoding: str, may_be_cut: bool) -> str:
    return codecs.getincrementaldecoder(encoding)().decode(data, final=not may_be_cut)


def _likelihood(data: bytes, page: str) -> int:
    words = set(_WORD.findall(data.decode(page, errors="replace")))
    return sum(
        sum(not letter.isascii() for letter in word)
        for word in words
        for pattern in _CODE_PAGES[page]
        if not word.isascii() and re.fullmatch(pattern, word)
    )
