"""A record from elsewhere, cut down to what a replay needs."""

import re
from dataclasses import replace

from bura.records.encoding import decode
from bura.records.ending import Ending, result_fields
from bura.records.record import Record
from bura.records.truncated import lines_of, read_record
from bura.rules import Deal, RecordError
from bura.rules.errors import Flaw
from bura.rules.text import fold

MOST_LINES = 5_000  # a mebibyte of tiny lines would take many seconds to read

_NAME_KEYS = ("Player-0", "Player-1", "Bot")
_LONGEST_NAME = 40


def read_pasted(data: bytes) -> Record:
    """Raises `RecordError` if it cannot be replayed."""
    if len(lines_of(decode(data, may_be_cut=True))) > MOST_LINES:
        raise RecordError.of(Flaw.TOO_MANY_LINES, most=MOST_LINES)
    record = read_record(data)
    deal = record.replay()
    fields = {key: record.fields[key][:_LONGEST_NAME] for key in _NAME_KEYS if key in record.fields}
    if stopped := table_ending(record, deal):
        ending, winner = stopped
        fields |= result_fields(deal, winner, ending)
    return replace(record, fields=fields, lines={}, typed={})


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
