"""A record from elsewhere, cut down to what a replay needs."""

import re
from dataclasses import dataclass, replace

from bura.coach.reading import lines_of, read_record, whole_characters
from bura.rules import Deal, IllegalAction, Objection, Record, RecordError
from bura.rules.ending import Ending, result_fields
from bura.rules.text import fold

MOST_LINES = 5_000  # a mebibyte of tiny lines would take many seconds to read

_NAME_KEYS = ("Player-0", "Player-1", "Bot")
_LONGEST_NAME = 40


@dataclass(frozen=True, slots=True)
class Fault:
    """Why a record cannot be replayed. Unlike an error's `__cause__`, it survives pickling."""

    line: int | None
    cause: str
    action: str | None = None
    objection: Objection | None = None


def read_pasted(data: bytes) -> Record | Fault:
    try:
        if len(lines_of(whole_characters(data))) > MOST_LINES:
            return Fault(None, f"a record has at most {MOST_LINES} lines")
        record = read_record(data)
    except RecordError as error:
        if isinstance(illegal := error.__cause__, IllegalAction):
            return Fault(error.line, error.cause, illegal.action, illegal.code)
        return Fault(error.line, error.cause)
    deal = record.replay()
    fields = {key: record.fields[key][:_LONGEST_NAME] for key in _NAME_KEYS if key in record.fields}
    if stopped := table_ending(record, deal):
        ending, winner = stopped
        fields |= result_fields(deal, winner, ending)
    return replace(record, fields=fields, lines={})


def table_ending(record: Record, deal: Deal) -> tuple[Ending, int] | None:
    """How the table stopped this deal and who won, if the record says so and has every action."""
    stated = {key: fold(record.fields.get(key, "")).split() for key in ("Ended", "Result")}
    for ending in () if deal.result else Ending:
        for winner in (0, 1):
            fields = result_fields(deal, winner, ending)
            points = re.findall(r"\d+", fold(record.fields.get("Points", fields["Points"])))
            if points == fields["Points"].split() and all(
                words == fields[key].split() for key, words in stated.items()
            ):
                return ending, winner
    return None
