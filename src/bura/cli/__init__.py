"""The `bura` command. Each command imports its heavy parts itself, so `--help` stays quick."""

import typer

app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False)


def main() -> None:
    app(prog_name="bura")
