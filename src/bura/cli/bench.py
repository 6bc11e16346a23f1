"""`bura bench`: speed and memory."""

from importlib import import_module
from typing import Annotated, NamedTuple

import typer

from bura.cli.extras import require_extra
from bura.cli.output import JsonFlag, fail, print_json


class Suite(NamedTuple):
    """A function of no arguments that gives a dict of named figures."""

    module: str
    function: str
    extra: str | None = None


SUITES = {
    "kernel": Suite("bura.lab.bench", "kernel_suite", extra="bench"),
    "threads": Suite("bura.lab.bench", "threads_suite"),
    "bots": Suite("bura.lab.bench", "bots_suite"),
    "arena": Suite("bura.lab.bench", "arena_suite"),
    "envs": Suite("bura.lab.bench_envs", "envs_suite", extra="bench"),
}

_SUITES_HELP = f"Any of {', '.join(SUITES)}. All of them, if none is named."


def bench(
    suites: Annotated[list[str] | None, typer.Argument(help=_SUITES_HELP)] = None,
    as_json: JsonFlag = False,
) -> None:
    """Measure speed and memory. Run it on a quiet machine."""
    names = list(dict.fromkeys(suites or SUITES))
    for name in names:
        if name not in SUITES:
            fail(f"there is no suite named {name[:40]!r}: choose from {', '.join(SUITES)}")
        if extra := SUITES[name].extra:
            require_extra(extra, f"the {name} suite")
    report = {}
    for name in names:
        suite = SUITES[name]
        report[name] = getattr(import_module(suite.module), suite.function)()
        if not as_json:
            _print_figures(name, report[name])
    if as_json:
        print_json(report)


def _print_figures(suite: str, figures: dict[str, float]) -> None:
    typer.echo(suite)
    for name, value in figures.items():
        number = f"{value:,.0f}" if value >= 1000 else f"{value:.2f}"
        typer.echo(f"  {name.replace('_', ' '):<36}{number:>12}")
