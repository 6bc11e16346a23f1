"""Every line of cases/typed.jsonl: text that could be read as something else."""

import textwrap

import pytest

from bura import RecordError, coach
from bura.cardroom.people import names
from bura.cli.terminal.typed_moves import read_move
from bura.wallet import StakeError, parse_stake
from tests.reference import CASES, played, read_lines, stacked

DECK = (CASES / "record.txt").read_text("utf-8").splitlines()[1]


def stake(typed):
    try:
        return str(parse_stake(typed))
    except StakeError as error:
        return error.code


def file_of(typed):
    """The bytes that a case describes."""
    text, _, how = typed.partition("DECK, ")
    match how.split():
        case []:
            return typed.replace("DECK", DECK).encode()
        case ["saved", "as", encoding]:
            return f"{text}{DECK}".encode(encoding)
        case ["without", "its", "colon"]:
            return DECK.replace(":", "").encode()
        case ["wrapped", "over", "three", "lines,", "with", wrong, "for", right]:
            return textwrap.fill(DECK.replace(right, wrong), 40).encode()
    raise AssertionError(f"no way to make a file {how}")


def record(typed):
    """All that is true of the record, in the words that the cases use."""
    data = file_of(typed)
    try:
        read = coach.read_record(data)
    except RecordError as error:
        word = error.values["typed"]
        is_there = word in data.decode().splitlines()[error.line - 1]
        return {
            f"refused at line {error.line}",
            f"refused at line {error.line}, as {error.code.replace('_', ' ')}",
            f"refused at {'that' if is_there else 'another'} line, naming {word}",
        }
    truths = {"read", f"the name is {read.fields.get('Player-0')}"}
    if result := read.replay().result:
        truths.add(f"seat {result.winner} wins, {result.points[0]} to {result.points[1]}")
    return truths


def move(typed):
    return str(read_move(typed, played(stacked("Qd 7s 7c", "6c 8c 9d", "6h")).view(0)))


def name(typed):
    shown = names.clean(typed)
    return {"accepted", f"shown {'with' if shown == typed else 'without'} its hamza"}


OUTCOMES = {
    "stake": lambda typed: {stake(typed)},
    "record": record,
    "move": lambda typed: {move(typed)},
    "name": name,
}


@pytest.mark.parametrize("case", read_lines("typed.jsonl"), ids=lambda case: ascii(case["typed"]))
def test_typed_text_is_read_as_it_was_meant(case):
    wanted = case["want"].partition(": ")[0].split(", or ")
    assert OUTCOMES[case["kind"]](case["typed"]) & set(wanted)
