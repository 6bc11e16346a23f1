"""How every command reports and fails."""

import json
from typing import Annotated, NoReturn

import typer

JsonFlag = Annotated[bool, typer.Option("--json", help="Report as JSON.")]


def fail(sentence: str) -> NoReturn:
    """End the command with one plain sentence on stderr."""
    typer.echo(f"bura: {sentence.rstrip('.')}.", err=True)
    raise typer.Exit(1)


def print_json(report: object) -> None:
    typer.echo(json.dumps(report))
