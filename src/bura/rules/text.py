"""Undo what keyboards and editors do to text, so that every parser sees one spelling."""

import re
import unicodedata

# Soft hyphens, joiners, direction marks and byte order marks, which editors leave in text.
INVISIBLE = (
    "\u00ad\u061c\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u202d\u202e"
    "\u2060\u2066\u2067\u2068\u2069\ufeff"
)
SEPARATORS = re.compile(r"[\s,;،؛٬，；]+")

_SPACES = "".join(filter(str.isspace, map(chr, range(0x3001))))
_LONGEST_EXCERPT = 40
_NON_JOINER = "\u200c"  # an ordinary part of a Persian word
_VARIANT_LETTERS = str.maketrans("يىكё", "ییکе", "ـ")
_LOOK_ALIKES = str.maketrans("авсԁеһніјкмоԛрѕтху", "abcdehhijkmoqpstxy")


def fold(text: str) -> str:
    """Lower case, ASCII digits, plain spaces, and no invisible marks."""
    if text.isascii():
        return text.lower()
    return "".join(
        str(unicodedata.decimal(character, character))
        for character in unicodedata.normalize("NFKC", text)
        if unicodedata.category(character) not in ("Cf", "Mn")
    ).lower()


def fold_letters(text: str) -> str:
    """As `fold`, and with one spelling of the Persian and Russian letters that have several."""
    return fold(text).translate(_VARIANT_LETTERS)


def as_latin(folded: str) -> str:
    """With Latin letters for the Cyrillic ones that look the same, in one case or the other."""
    return folded.translate(_LOOK_ALIKES)


def trim(text: str, marks: str = "") -> str:
    """Without spaces, invisible characters or those marks at either end."""
    return text.strip(_SPACES + INVISIBLE + marks)


def excerpt(text: str) -> str:
    """A user's text for an error message: as it was typed, but short and safe to print."""
    spaced = " ".join(text.split())
    shown = "".join(
        character if character.isprintable() or character == _NON_JOINER else "\ufffd"
        for character in spaced[:_LONGEST_EXCERPT]
        if character == _NON_JOINER or unicodedata.category(character) != "Cf"
    )
    return shown if len(spaced) <= _LONGEST_EXCERPT else f"{shown}…"


def quote(text: str) -> str:
    return f"'{excerpt(text)}'"
