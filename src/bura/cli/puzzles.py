"""`bura mine`: new puzzles from self-play."""

from pathlib import Path
from typing import Annotated

import typer

from bura.cli.options import read_rules
from bura.cli.output import JsonFlag, fail, print_json
from bura.cli.paths import expanded
from bura.cli.progress import progress_bar
from bura.rules import UnsupportedRules
from bura.rules.house import STANDARD

_FILE_HELP = "A new file for the puzzles, one a line. Each is written as it is found."
_THEME_HELP = "claim, answer, lead or molodka. Give it again for another; all, if none is named."


def mine(
    file: Annotated[Path, typer.Argument(metavar="FILE", help=_FILE_HELP, show_default=False)],
    per_theme: Annotated[int, typer.Option(help="How many of each theme.")] = 130,
    theme: Annotated[list[str] | None, typer.Option(help=_THEME_HELP)] = None,
    seed: Annotated[int, typer.Option(help="Fixes every deal and every sample.")] = 1,
    rules: Annotated[str, typer.Option(help="So far only standard.")] = "standard",
    as_json: JsonFlag = False,
) -> None:
    """Find positions where one action is clearly best and the obvious one is not."""
    if per_theme < 1:
        fail(f"--per-theme is 1 or more, not {per_theme}")
    if (wanted := read_rules(rules)) != STANDARD:
        fail(f"{UnsupportedRules('mining', wanted)}: it plays standard, with no options")

    from bura.coach import Theme
    from bura.lab.coaching.mining import Mine

    try:
        themes = tuple({Theme(name.lower()): None for name in theme or Theme})
    except ValueError:
        fail(f"--theme is one of {', '.join(Theme)}")
    source, file = Mine(per_theme, seed, themes), expanded(file)
    try:
        with (
            file.open("x", encoding="utf-8", newline="\n") as book,
            progress_bar("Mining", per_theme * len(themes)) as advance,
        ):
            for puzzle in source.puzzles():
                print(puzzle.to_line(), file=book, flush=True)
                advance(1)
    except OSError as error:
        fail(f"cannot write to {file}: {(error.strerror or 'unknown').lower()}")
    funnel = source.funnel
    if as_json:
        print_json({"file": str(file), "seed": seed, **funnel})
        return
    typer.echo(
        f"In {funnel['deals']:,} deals the network proposed {funnel['proposed']:,} puzzles. "
        f"The first sample passed {funnel['passed_first_sample']:,}, and the second confirmed "
        f"{funnel['confirmed']:,}, which are in {file}."
    )
