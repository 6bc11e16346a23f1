"""Reading a record that may have been cut off in the middle of a line."""

import re

from bura.rules import Record, RecordError
from bura.rules.record import _LINE_END
from bura.rules.text import decode, fold


def read_record(source: str | bytes) -> Record:
    """As `Record.parse`, but every action is legal, and half an action at the very end is dropped.

    The `RecordError` is that of the first line at fault.
    """
    try:
        record = Record.parse(source)
        record.replay()
    except RecordError as error:
        before, rest = split_before(source, error)
        if before is None:
            raise
        legal = [str(action) for action in before.replay().legal_actions()]
        # A whole action that is illegal is a fault, unless the header tells of more to come.
        may_be_cut = len(rest) == 1 and (not _ends_in_a_card(rest[0]) or "Ended" in before.fields)
        if may_be_cut and any(action.lower().startswith(fold(rest[0])) for action in legal):
            return before
        raise
    return record


def split_before(source: str | bytes, error: RecordError) -> tuple[Record | None, list[str]]:
    """The record that the lines before the error's make, if they make one, and the other lines."""
    if error.line is None:
        return None, []
    lines = _LINE_END.split(decode(source) if isinstance(source, bytes) else source)
    try:
        return Record.parse("\n".join(lines[: error.line - 1])), lines[error.line - 1 :]
    except RecordError:
        return None, []


def _ends_in_a_card(line: str) -> bool:
    return re.search(r" \w\w$", line) is not None
