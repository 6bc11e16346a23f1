"""Options that several commands share."""

from typing import Annotated

import typer

DatabaseOption = Annotated[
    str | None,
    typer.Option(
        metavar="URL",
        help="A sqlite:/// URL or a file's path. Also BURA_DATABASE.",
        show_default="a file in your data folder",
    ),
]
