"""The keys of a record's `Key: value` lines, as people retype them."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from bura.records.formats import NEWEST_FORMAT
from bura.records.labels import squash
from bura.rules.errors import NotationError
from bura.rules.house import STANDARD, Rules
from bura.rules.text import as_latin, fold

# Their values hold no free text, so a `#` in them starts a comment.
PLAIN_KEYS = (
    *("Format", "Game", "Date", "Rules", "Deck", "Creator", "Rematch-Of", "Stake", "Bot"),
    *("Commitment", "Server-Seed", "Result", "Ended", "Points", "Leader", "Score"),
)
PLAYER_KEYS = ("Player-0", "Player-1", "Player-2", "Player-3")
# Unknown keys that name no speaker, and whose values may speak of cards and claims.
NOTE_KEY = re.compile(
    r"(?:note|comment|remark|event|title|site|place|venue|club|trump|trumpcard|hand|pile|stock"
    r"|time|timecontrol|clock|duration|winner|reason|outcome|termination|hint|opening"
    r"|заметка|примечание|комментарий|турнир|клуб|козырь|یادداشت|توضیح|باشگاه|حکم)s?\d?"
)

_KNOWN_KEYS = {squash(key): key for key in (*PLAIN_KEYS, *PLAYER_KEYS, "Seeds")}
# In Format 1 these are notes like any other, as they always were.
_SINCE_FORMAT_2 = ("Leader", "Score", "Player-2", "Player-3")
_KEY_LINE = re.compile(r"([^:：#]{1,64})[:：](.*)")
_SEAT = re.compile(r"(?:seat|место|صندلی)?\W*([0-9])\W*")


class Heading(NamedTuple):
    """What decides how the other lines are read, wherever it stands among them."""

    rules: Rules
    is_format_2: bool

    def known_key(self, typed: str) -> str | None:
        key = _KNOWN_KEYS.get(as_latin(squash(typed)))
        return key if self.is_format_2 or key not in _SINCE_FORMAT_2 else None


def split_key(line: str) -> tuple[str, str]:
    pair = _KEY_LINE.fullmatch(line)
    return (pair[1].strip(), pair[2].strip()) if pair else ("", "")


def plain(value: str) -> str:
    return value.partition("#")[0].strip()


def read_seat(value: str) -> int | None:
    """From `1` or `seat 1`."""
    seat = _SEAT.fullmatch(fold(value))
    return int(seat[1]) if seat else None


def find_heading(lines: Iterable[str]) -> Heading:
    """A fault in these lines is left for the reader, which reports the first line at fault."""
    values: dict[str | None, str] = {}
    for key, value in map(split_key, lines):
        if key:
            values.setdefault(_KNOWN_KEYS.get(as_latin(squash(key))), plain(value))
    rules = STANDARD
    with suppress(NotationError):
        rules = Rules.parse(values.get("Rules", ""))
    if "Format" in values:
        is_stated = fold(values["Format"]) == str(NEWEST_FORMAT)
    else:
        is_stated = bool(read_seat(values.get("Leader", "")))
    return Heading(rules, is_stated or not rules.is_classic)
