"""Reading a record that may have been cut off anywhere, even inside a character."""

import re
from contextlib import suppress

from bura.rules import Action, NotationError, Record, RecordError
from bura.rules.record import LINE_END, MAX_RECORD_BYTES
from bura.rules.text import decode, fold

_LONGEST_CHARACTER_BYTES = 4
_SPELLINGS = str.maketrans("♣♧♦♢♥♡♠♤", "ccddhhss", " \t,;،:")


def read_record(source: str | bytes) -> Record:
    """As `Record.parse`, but every action is legal, and half an action at the very end is dropped.

    The `RecordError` is that of the first line at fault.
    """
    is_too_large = len(source) > MAX_RECORD_BYTES
    if isinstance(source, bytes) and not is_too_large:
        source = whole_characters(source)
    try:
        record = Record.parse(source)
        record.replay()
    except RecordError as error:
        if not is_too_large and (whole := _all_but_a_stump(source)):
            return whole
        if before := lines_before(source, error):
            before.replay()
        raise
    return record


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
        legal = record.replay().legal_actions()
        if not stump:
            return record
        # An action of too few cards is a fault, unless the header tells of more to come.
        may_be_cut = "Ended" in record.fields or not _is_action(stump)
        if may_be_cut and any(_begins(action, stump) for action in legal):
            return record
    return None


def lines_of(source: str | bytes) -> list[str]:
    return LINE_END.split(decode(source) if isinstance(source, bytes) else source)


def whole_characters(data: bytes) -> str:
    for lacking in range(_LONGEST_CHARACTER_BYTES):
        whole = data[: len(data) - lacking]
        # Half a character at the end would make UTF-8 pass for a code page.
        with suppress(UnicodeDecodeError, RecordError):
            return decode(whole) if b"\0" in whole else whole.decode()
    return decode(data)


def _is_action(line: str) -> bool:
    try:
        Action.parse(_unnumbered(line))
    except NotationError:
        return False
    return True


def _unnumbered(line: str) -> str:
    return re.sub(r"^\s*\d+[.)]?\s", "", fold(line))


def _begins(action: Action, stump: str) -> bool:
    typed = re.sub(r"10|1$", "t", _unnumbered(stump).translate(_SPELLINGS))
    if action.kind.startswith(typed):
        return True
    if not typed.startswith(action.kind):
        return False
    names = {str(card).lower() for card in action.cards}
    parts = re.findall(r"..?", typed.removeprefix(action.kind))
    is_short = len("".join(parts)) < len("".join(names)) and len(set(parts)) == len(parts)
    return is_short and all(any(name.startswith(part) for name in names) for part in parts)
