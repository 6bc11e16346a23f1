"""How every command reports and fails."""

import json
from typing import Annotated, NoReturn

import typer

JsonFlag = Annotated[bool, typer.Option("--json", help="Report as JSON.")]


def fail(sentence: str, status: int = 1) -> NoReturn:
    """End the command with one plain sentence on stderr."""
    complain(sentence)
    raise typer.Exit(status)


def complain(sentence: str) -> None:
    typer.echo(f"bura: {sentence.rstrip('.')}.", err=True)


def print_json(report: object) -> None:
    typer.echo(json.dumps(report))
