"""The ways in which people, editors, mail programs and Windows save a record's text."""

import re
import textwrap

_PERSIAN_DIGITS = str.maketrans("0123456789", "۰۱۲۳۴۵۶۷۸۹")
_SUIT_SIGNS = str.maketrans("cdhs", "♣♦♥♠")


def _each_card(change):
    return lambda text: re.sub(r"\b[6-9JQKTA][cdhs]\b", lambda card: change(card[0]), text)


def _each_action(change):
    action = re.compile(
        r"^(lead|beat|discard|molodka|claim|pass|raise|accept|fold).*", re.MULTILINE
    )
    return lambda text: action.sub(lambda line: change(line[0]), text)


def _each_key(change):
    return lambda text: re.sub(r"(?m)^[\w-]+:", lambda key: change(key[0]), text)


def _wrap_deck(text):
    return re.sub(r"(?m)^Deck:.*", lambda line: textwrap.fill(line[0], 72), text)


_EDITS = {
    "as it is": str,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "CRLF converted twice": lambda text: text.replace("\n", "\r\r\n"),
    "Word's soft line ends": lambda text: text.replace("\n", "\v"),
    "no last line end": str.rstrip,
    "Ctrl-Z at the end": lambda text: text + "\x1a",
    "blank lines": lambda text: "\n" + text.replace("\n", "\n\n \t\n"),
    "indented": lambda text: textwrap.indent(text, "\t"),
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "tabs": lambda text: text.replace(" ", "\t"),
    "a title": lambda text: "Tuesday's game\n==============\n" + text,
    "a Persian title": lambda text: "بازی سه‌شنبه\n" + text,
    "a title with a colon": lambda text: "Bura: the final\n" + text,
    "comments": lambda text: "# kept: for later\n" + _each_action("{} # why?".format)(text),
    "colour codes": _each_key("\x1b[1;32m{}\x1b[0m".format),
    "a wrapped deck": _wrap_deck,
    "capital keys": _each_key(str.upper),
    "small keys": _each_key(str.lower),
    "a space before the colon": _each_key(lambda key: key.replace(":", " :")),
    "right-to-left marks": lambda text: textwrap.indent(text, "\u200f"),
    "capital actions": _each_action(str.upper),
    "numbered actions": _each_action("1. {}".format),
    "bulleted actions": _each_action("- {}".format),
    "small cards": _each_card(str.lower),
    "10 for T": _each_card(lambda card: card.replace("T", "10")),
    "Persian digits": _each_card(lambda card: card.replace("T", "10").translate(_PERSIAN_DIGITS)),
    "suit signs": _each_card(lambda card: card.translate(_SUIT_SIGNS)),
    "suit emoji": _each_card(lambda card: card.translate(_SUIT_SIGNS) + "\ufe0f"),
    "commas": _each_card("{},".format),
    "Persian commas": _each_card("{}،".format),
}

_ENCODINGS = ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "cp1256")


def ways_to_save(text):
    """Each way's name, and the bytes of the file."""
    files = {name: edit(text).encode() for name, edit in _EDITS.items()}
    windows = _EDITS["CRLF"](text)
    files |= {name: windows.encode(name, errors="replace") for name in _ENCODINGS}
    files["UTF-16, big-endian, marked"] = f"\ufeff{windows}".encode("utf-16-be")
    files["two marks"] = f"\ufeff{windows}".encode("utf-8-sig")
    return files
