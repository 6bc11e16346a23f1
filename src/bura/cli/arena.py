"""`bura arena`: contests between bots."""

import sys
from contextlib import redirect_stdout
from dataclasses import asdict
from itertools import combinations
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bura.bots import UnknownBot
from bura.bots.bot import require_rules
from bura.cli.options import RulesOption, read_rules
from bura.cli.output import JsonFlag, fail, print_json
from bura.cli.progress import progress_bar
from bura.rules import UnsupportedRules

if TYPE_CHECKING:
    from bura.lab.arena import Contest

_BOTS_HELP = "Two or more: a bot's name, module:name for your own, or a .npz file of weights."
_DEALS_HELP = "Games for each two bots: whole matches, if the rules say so. It is rounded up."
_RECORDS_HELP = "Save each game there, as a numbered record. Nothing is overwritten."


def arena(
    bots: Annotated[list[str], typer.Argument(help=_BOTS_HELP, show_default=False)],
    deals: Annotated[int, typer.Option("--deals", "--games", help=_DEALS_HELP)] = 2000,
    seed: Annotated[int, typer.Option(help="Fixes every deck and every choice.")] = 1,
    rules: RulesOption = "standard",
    records: Annotated[Path | None, typer.Option(metavar="FOLDER", help=_RECORDS_HELP)] = None,
    as_json: JsonFlag = False,
) -> None:
    """Play bots against each other, each deck from every side."""
    if len(bots) < 2:
        fail("an arena needs two bots or more, as in: bura arena champion steady")
    if deals < 1:
        fail(f"--deals is 1 or more, not {deals}")

    from bura.lab.arena import play_match
    from bura.lab.entrants import find_bot
    from bura.lab.record_folder import CannotSave, RecordFolder

    house_rules = read_rules(rules)
    if len(bots) > 2 and house_rules.sides > 2:
        fail("with three sides one bot plays two of the other, so name just two bots")
    pairs = list(combinations(range(len(bots)), 2))
    # What a user's bot prints must not land in the report.
    with redirect_stdout(sys.stderr):
        try:
            entrants = [find_bot(text, house_rules) for text in bots]
            for bot in entrants:
                require_rules(bot, house_rules)
            folder = records and RecordFolder(records)
            save = folder.save if folder else None
            with progress_bar("Playing", len(pairs) * deals) as advance:
                matches = {
                    (a, b): play_match(
                        entrants[a], entrants[b], deals, seed, house_rules, advance, save
                    )
                    for a, b in pairs
                }
        except (UnknownBot, UnsupportedRules, CannotSave) as error:
            fail(str(error))
    if as_json:
        reports = [asdict(match) for match in matches.values()]
        report = reports[0] if len(reports) == 1 else {"matches": reports}
        print_json({**report, "seed": seed, "rules": str(house_rules)})
        return
    unit = "deals" if house_rules.to == 1 else "matches"
    if len(matches) == 1:
        _print_match(matches[0, 1], unit)
        if house_rules.sides > 2:
            typer.echo(
                f"It had one side of {house_rules.sides}, so {1 / house_rules.sides:.2%} is even."
            )
    else:
        _print_cross_table([bot.name for bot in entrants], matches, unit)
    for match in matches.values():
        _print_forfeits(match, unit)
    if folder:
        typer.echo(f"Saved {folder.saved:,} records in {folder.path}.")


def _print_match(match: "Contest", unit: str) -> None:
    low, high = match.interval
    typer.echo(
        f"{match.bots[0]} scores {match.score:.2%} against {match.bots[1]} "
        f"in {match.deals:,} {unit} (95% interval {low:.2%} to {high:.2%})."
    )


def _print_cross_table(
    names: list[str], matches: dict[tuple[int, int], "Contest"], unit: str
) -> None:
    cells = [["" for _ in names] for _ in names]
    for (a, b), match in matches.items():
        margin = max(abs(bound - match.score) for bound in match.interval)
        cells[a][b] = f"{100 * match.score:.1f} ± {100 * margin:.1f}"
        cells[b][a] = f"{100 - 100 * match.score:.1f} ± {100 * margin:.1f}"
    rows = [["", *names], *([name, *row] for name, row in zip(names, cells, strict=True))]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for name, *row in rows:
        padded = (cell.rjust(width) for cell, width in zip(row, widths[1:], strict=True))
        typer.echo("  ".join((name.ljust(widths[0]), *padded)).rstrip())
    deals = matches[0, 1].deals
    typer.echo(f"Each row's score in percent, with its 95% interval, in {deals:,} {unit} a pair.")


def _print_forfeits(match: "Contest", unit: str) -> None:
    for side, count in enumerate(match.forfeits):
        if count:
            typer.echo(
                f"{match.bots[side]} forfeited {count:,} of {match.deals:,} {unit} against "
                f"{match.bots[1 - side]}. The first time: {match.first_faults[side]}"
            )
