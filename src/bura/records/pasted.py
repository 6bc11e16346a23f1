"""A record from elsewhere, cut down to what a replay needs."""

import re
from dataclasses import replace

from bura.records.encoding import decode
from bura.records.ending import Ending, result_fields
from bura.records.keys import PLAYER_KEYS
from bura.records.record import Record
from bura.records.truncated import lines_of, read_record
from bura.rules import Match, RecordError
from bura.rules.errors import Flaw
from bura.rules.text import fold

UNFINISHED = "unfinished"
MOST_LINES = 5_000  # a mebibyte of tiny lines would take many seconds to read

_NAME_KEYS = (*PLAYER_KEYS, "Bot")
_LONGEST_NAME = 40


def read_pasted(data: bytes) -> Record:
    """Raises `RecordError` if it cannot be replayed."""
    if len(lines_of(decode(data, may_be_cut=True))) > MOST_LINES:
        raise RecordError.of(Flaw.TOO_MANY_LINES, most=MOST_LINES)
    record = read_record(data)
    match = record.match()
    fields = {key: record.fields[key][:_LONGEST_NAME] for key in _NAME_KEYS if key in record.fields}
    if stopped := table_ending(record, match):
        ending, winners = stopped
        fields |= result_fields(match, winners, ending)
    return replace(record, fields=fields, lines={}, typed={})


def table_ending(record: Record, match: Match) -> tuple[Ending, tuple[int, ...]] | None:
    """How the table stopped the game and who won, if the record says so and has every action."""
    stated = {key: fold(record.fields.get(key, "")).split() for key in ("Ended", "Result")}
    for ending in Ending if match.winners is None else ():
        for winners in map(match.winners_without, range(match.rules.seats)):
            fields = result_fields(match, winners, ending)
            figures_agree = all(
                re.findall(r"\d+", fold(record.fields.get(key, value))) == value.split()
                for key, value in fields.items()
                if key not in stated
            )
            if figures_agree and all(words == fields[key].split() for key, words in stated.items()):
                return ending, winners
    return None


def ending_of(record: Record, match: Match) -> tuple[str, tuple[int, ...]]:
    """How the game ended, by the rules or by the table, and the winning seats."""
    if match.winners is not None:
        return str(match.results[-1].reason), match.winners
    ending, winners = table_ending(record, match) or (UNFINISHED, ())
    return str(ending), winners
