"""Options that several commands share."""

from typing import Annotated

import typer

from bura.cli.output import fail
from bura.rules import NotationError, Rules

_RULES_HELP = 'A game and its options, such as "standard to=7 raises=on" or bura_wins=trick.'

RulesOption = Annotated[str, typer.Option(help=_RULES_HELP)]
DatabaseOption = Annotated[
    str | None,
    typer.Option(
        metavar="URL",
        help="A file's path, or a sqlite:/// or postgresql:// URL. Also BURA_DATABASE.",
        show_default="a file in your data folder",
    ),
]


def read_rules(text: str) -> Rules:
    """The rules, or the end of the command."""
    try:
        return Rules.parse(text)
    except NotationError as error:
        fail(str(error))
