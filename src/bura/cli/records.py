"""`bura replay` and `bura verify`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from bura.cli.output import JsonFlag, fail, print_json
from bura.records import Record
from bura.records.ending import Ending
from bura.records.record import MAX_RECORD_BYTES
from bura.rules import Deal, EventKind, Reason, RecordError
from bura.rules.cards import format_cards
from bura.rules.text import fold

RecordFile = Annotated[Path, typer.Argument(metavar="FILE", help="A record, or - for stdin.")]

_REASONS = {
    Reason.CLAIM: "by a true claim",
    Reason.FALSE_CLAIM: "by the other's false claim",
    Reason.BURA: "with Bura",
    Reason.MOSCOW: "with Moscow",
}


def replay(file: RecordFile, as_json: JsonFlag = False) -> None:
    """Play a record out, and say who won."""
    record = open_record(file)
    deal = record.match().present.deal
    result = deal.result
    if as_json:
        print_json(
            {
                "winner": result and result.winner,
                "reason": result and result.reason,
                "points": result and result.points,
                "over": result is not None,
                "actions": len(deal.actions),
            }
        )
    else:
        typer.echo("\n".join((*_story(deal), verdict(deal, record))))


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


def _story(deal: Deal) -> list[str]:
    views = (deal.view(0), deal.view(1))
    lines = [f"The trump card is {views[0].trump_card}, and the rules are {deal.rules}."]
    # Each seat saw its own events whole.
    for pair in zip(views[0].history, views[1].history, strict=True):
        event = pair[pair[0].seat]
        if event.kind is not EventKind.DRAW:
            cards = format_cards(filter(None, event.cards))
            lines.append(f"  seat {event.seat}  {event.kind.replace('_', ' '):8}{cards}".rstrip())
    return lines


def verdict(deal: Deal, record: Record) -> str:
    result = deal.result
    if result is None:
        ended = fold(record.fields.get("Ended", ""))
        stopped = f" The table ended it: {ended}." if ended in tuple(Ending) else ""
        return f"The record stops before the deal is over, with seat {deal.turn} to act.{stopped}"
    piles = f"The piles hold {result.points[0]} and {result.points[1]} points."
    if result.winner is None:
        return f"The cards ran out, and the deal is drawn. {piles}"
    return f"Seat {result.winner} wins {_REASONS[result.reason]}. {piles}"
