"""Options that several commands share."""

from typing import Annotated

import typer

DatabaseOption = Annotated[
    str | None,
    typer.Option(
        metavar="URL",
        help="A file's path, or a sqlite:/// or postgresql:// URL. Also BURA_DATABASE.",
        show_default="a file in your data folder",
    ),
]
