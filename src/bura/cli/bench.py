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
    is_long: bool = False  # minutes, so it runs only when named


SUITES = {
    "kernel": Suite("bura.lab.bench", "kernel_suite", extra="bench"),
    "threads": Suite("bura.lab.bench", "threads_suite"),
    "bots": Suite("bura.lab.bench", "bots_suite"),
    "arena": Suite("bura.lab.bench", "arena_suite"),
    "thresholds": Suite("bura.lab.raising", "thresholds_suite", is_long=True),
    "action": Suite("bura.lab.load.acknowledging", "action_suite"),
    "tables": Suite("bura.lab.load.tables", "tables_suite"),
    "memory": Suite("bura.lab.load.memory", "memory_suite", is_long=True),
    "lobby": Suite("bura.lab.load.lobby", "lobby_suite", is_long=True),
    "disk": Suite("bura.lab.load.disk", "disk_suite", is_long=True),
    "history": Suite("bura.lab.load.history", "history_suite", is_long=True),
    "pairing": Suite("bura.lab.load.pairing", "pairing_suite", is_long=True),
    "pace": Suite("bura.lab.load.pace", "pace_suite", extra="bench", is_long=True),
    "coach": Suite("bura.lab.coaching.bench", "coach_suite"),
    "margins": Suite("bura.lab.coaching.bench", "margins_suite", is_long=True),
    "calibration": Suite("bura.lab.coaching.calibration", "calibration_suite", is_long=True),
    "ranking": Suite("bura.lab.coaching.ranking", "ranking_suite", is_long=True),
    "envs": Suite("bura.lab.bench_envs", "envs_suite", extra="bench"),
}

_USUAL = [name for name, suite in SUITES.items() if not suite.is_long]
_LONG = [name for name in SUITES if name not in _USUAL]
_SUITES_HELP = f"By default {', '.join(_USUAL)}. These take longer: {', '.join(_LONG)}."


def bench(
    suites: Annotated[list[str] | None, typer.Argument(help=_SUITES_HELP)] = None,
    as_json: JsonFlag = False,
) -> None:
    """Measure speed and memory. Run it on a quiet machine."""
    from bura.store import StorageError

    names = list(dict.fromkeys(suites or _USUAL))
    for name in names:
        if name not in SUITES:
            fail(f"there is no suite named {name[:40]!r}: choose from {', '.join(SUITES)}")
        if extra := SUITES[name].extra:
            require_extra(extra, f"the {name} suite")
    report = {}
    for name in names:
        suite = SUITES[name]
        try:
            report[name] = getattr(import_module(suite.module), suite.function)()
        except StorageError as error:
            fail(str(error))
        if not as_json:
            _print_figures(name, report[name])
    if as_json:
        print_json(report)


def _print_figures(suite: str, figures: dict[str, float]) -> None:
    typer.echo(suite)
    for name, value in figures.items():
        number = f"{value:,.0f}" if value >= 1000 else f"{value:.2f}"
        typer.echo(f"  {name.replace('_', ' '):<44}{number:>12}")
