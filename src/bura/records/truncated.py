"""Reading a record that may have been cut off anywhere, even inside a character."""

import re
from contextlib import suppress
from dataclasses import replace
from itertools import zip_longest

from bura.records.encoding import decode
from bura.records.labels import without_numbering
from bura.records.record import LINE_END, MAX_RECORD_BYTES, Record
from bura.rules import Action, NotationError, RecordError
from bura.rules.card_names import rank_named, suit_named
from bura.rules.text import fold


def read_record(source: str | bytes) -> Record:
    """As `Record.parse`, but every action is legal, and half an action at the very end is dropped.

    The `RecordError` is that of the first line at fault.
    """
    is_too_large = len(source) > MAX_RECORD_BYTES
    if isinstance(source, bytes) and not is_too_large:
        source = decode(source, may_be_cut=True)
    try:
        record = Record.parse(source)
        record.match()
    except RecordError as error:
        if not is_too_large and (whole := _all_but_a_stump(source)):
            return whole
        if before := lines_before(source, error):
            before.match()
        raise
    return record


def stump_line(record: Record) -> int | None:
    """The line of the half action that `read_record` dropped, if it dropped one."""
    return record.lines.get(len(record.actions))


def lines_before(source: str | bytes, error: RecordError) -> Record | None:
    """The record that the lines before the error's make, if they make one."""
    with suppress(RecordError):
        if error.line:
            return Record.parse("\n".join(lines_of(source)[: error.line - 1]))
    return None


def _all_but_a_stump(source: str | bytes) -> Record | None:
    with suppress(RecordError):
        *lines, stump = lines_of(source)
        record = Record.parse("\n".join(lines))
        legal = record.match().legal_actions()
        if not stump:
            return record
        # An action of too few cards is a fault, unless the header tells of more to come.
        may_be_cut = "Ended" in record.fields or not _is_action(stump)
        if may_be_cut and any(_begins(action, stump) for action in legal):
            return replace(record, lines={**record.lines, len(record.actions): len(lines) + 1})
    return None


def lines_of(source: str | bytes) -> list[str]:
    return LINE_END.split(decode(source) if isinstance(source, bytes) else source)


def _is_action(line: str) -> bool:
    try:
        Action.parse(without_numbering(line))
    except NotationError:
        return False
    return True


def _begins(action: Action, stump: str) -> bool:
    typed = re.sub(r"[\s,;،:]", "", fold(without_numbering(stump)))
    if action.kind.startswith(typed):
        return True
    if not typed.startswith(action.kind):
        return False
    signs = re.findall(r"10?|.", typed.removeprefix(action.kind))
    if len(signs) >= 2 * len(action.cards):
        return False
    ranks = [rank_named("10" if sign == "1" else sign) or "?" for sign in signs[::2]]
    suits = [suit_named(sign) or "?" for sign in signs[1::2]]
    parts = [rank + suit for rank, suit in zip_longest(ranks, suits, fillvalue="")]
    names = [str(card) for card in action.cards]
    is_begun = all(any(name.startswith(part) for name in names) for part in parts)
    return is_begun and len(set(parts)) == len(parts)
