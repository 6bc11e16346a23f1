"""`bura replay` and `bura verify`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from bura.cli import story
from bura.cli.output import JsonFlag, fail, print_json
from bura.records import Record
from bura.records.record import MAX_RECORD_BYTES
from bura.rules import RecordError

RecordFile = Annotated[Path, typer.Argument(metavar="FILE", help="A record, or - for stdin.")]


def replay(file: RecordFile, as_json: JsonFlag = False) -> None:
    """Play a record out, and say who won."""
    record = open_record(file)
    if as_json:
        print_json(_report(record))
        return
    rules, ends = record.rules, story.deal_ends(record)
    if rules.to == 1:
        lines = [f"The trump card is {ends[0].view(0).trump_card}, and the rules are {rules}."]
    else:
        lines = [f"The rules are {rules}."]
    for match in ends:
        lines += ("", story.heading(match)) if rules.to > 1 else ()
        lines += (*story.events(match), story.deal_verdict(match, record))
    lines += ("", story.match_verdict(ends[-1], record)) if rules.to > 1 else ()
    typer.echo("\n".join(lines))


def verify(
    file: RecordFile,
    commitment: Annotated[
        str | None, typer.Option(help="The commitment that you saw before the deal.")
    ] = None,
    seed: Annotated[str | None, typer.Option(help="The seed that you sent.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Check a record's commitment, shuffle, seats, actions, result and computer's moves."""
    from bura import coach

    try:
        proven = coach.verify(read_file(file), commitment=commitment, seed=seed)
    except RecordError as error:
        if as_json:
            print_json(
                {"verified": False, "line": error.line, "cause": error.cause, "code": error.code}
            )
        fail(f"{file}: {error}")
    if as_json:
        print_json({"verified": True, "checks": proven})
        return
    typer.echo("\n".join(proven))
    if commitment is None:
        typer.echo("This is proof only if you saw that commitment before the deal (--commitment).")


def open_record(file: Path) -> Record:
    """The record as far as it goes, or the end of the command."""
    from bura.records.truncated import read_record, stump_line

    try:
        record = read_record(read_file(file))
    except RecordError as error:
        fail(f"{file}: {error}")
    if line := stump_line(record):
        typer.echo(
            f"bura: {file}: line {line} is only half an action, so it is left out.", err=True
        )
    return record


def read_file(file: Path) -> bytes:
    # One byte past the limit is enough to refuse a file of any size.
    try:
        if str(file) == "-":
            return sys.stdin.buffer.read(MAX_RECORD_BYTES + 1)
        with file.open("rb") as opened:
            return opened.read(MAX_RECORD_BYTES + 1)
    except OSError as error:
        raise RecordError(f"it cannot be read: {(error.strerror or 'unknown').lower()}") from error


def _report(record: Record) -> dict[str, object]:
    """What the play alone gives. `reason` and `points` are the last deal's."""
    match = record.match()
    last = match.results[-1] if match.winners is not None else None
    return {
        "winner": match.rules.sole_side(match.winners or ()),
        "reason": last and last.reason,
        "points": last and last.points,
        "over": last is not None,
        "actions": match.action_count,
        "winners": match.winners,
        "score": match.score,
        "deals": len(match.deals),
    }
