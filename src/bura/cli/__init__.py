"""The `bura` command. Each command imports its heavy parts itself, so `--help` stays quick."""

from typing import Annotated

import typer

from bura.cli import admin, streams
from bura.cli.arena import arena
from bura.cli.audit import audit
from bura.cli.backup import backup, restore
from bura.cli.bench import bench
from bura.cli.play import play
from bura.cli.puzzles import mine
from bura.cli.records import replay, verify
from bura.cli.review import review
from bura.cli.serve import serve
from bura.cli.train import train

app = typer.Typer(pretty_exceptions_enable=False)
app.command()(serve)
app.command()(play)
app.command()(replay)
app.command()(verify)
app.command()(review)
app.add_typer(admin.app, name="admin")
app.command()(audit)
app.command()(backup)
app.command()(restore)
app.command()(arena)
app.command()(train)
app.command()(mine)
app.command()(bench)


@app.callback(invoke_without_command=True)
def play_in_browser(
    context: typer.Context,
    show_version: Annotated[bool, typer.Option("--version", help="Show the release.")] = False,
) -> None:
    """A card table for Bura, for play money. With no command, it opens in your browser."""
    if show_version:
        from importlib.metadata import version

        typer.echo(f"bura {version('bura')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        serve(open_browser=True)


def main() -> None:
    with streams.guarded():
        app(prog_name="bura")
