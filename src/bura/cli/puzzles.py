"""`bura mine`: new puzzles from self-play."""

from pathlib import Path
from typing import Annotated

import typer

from bura.cli.options import RulesOption, read_rules
from bura.cli.output import JsonFlag, fail, print_json
from bura.cli.paths import expanded
from bura.cli.progress import progress_bar

_FILE_HELP = "A new file for the puzzles, one a line. Each is written as it is found."
_THEME_HELP = "claim, answer, lead, molodka or raise. Repeat it for more; by default, all that fit."


def mine(
    file: Annotated[Path, typer.Argument(metavar="FILE", help=_FILE_HELP, show_default=False)],
    per_theme: Annotated[int, typer.Option(help="How many of each theme.")] = 130,
    theme: Annotated[list[str] | None, typer.Option(help=_THEME_HELP)] = None,
    seed: Annotated[int, typer.Option(help="Fixes every deal and every sample.")] = 1,
    rules: RulesOption = "standard",
    as_json: JsonFlag = False,
) -> None:
    """Find positions where one action is clearly best and the obvious one is not."""
    if per_theme < 1:
        fail(f"--per-theme is 1 or more, not {per_theme}")
    house_rules = read_rules(rules)

    from bura.coach import Theme
    from bura.lab.coaching.mining import Mine, themes_of

    known = themes_of(house_rules)
    names = dict.fromkeys(name.lower() for name in theme or known)
    if not names.keys() <= set(known):
        fail(f"in {house_rules}, --theme is one of {', '.join(known)}")
    themes = tuple(map(Theme, names))
    source, file = Mine(per_theme, seed, themes, house_rules), expanded(file)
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
        steps = ("deals", "proposed", "passed_first_sample", "confirmed")
        print_json({"file": str(file), "seed": seed, **{step: funnel[step] for step in steps}})
        return
    typer.echo(
        f"In {funnel['deals']:,} deals the network proposed {funnel['proposed']:,} puzzles. "
        f"The first sample passed {funnel['passed_first_sample']:,}, and the second confirmed "
        f"{funnel['confirmed']:,}, which are in {file}."
    )
    if funnel["confirmed"] < per_theme * len(themes):
        typer.echo("That is fewer than you asked for: a theme ran dry.")
