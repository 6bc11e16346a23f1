"""`bura backup` and `bura restore`."""

import os
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from bura.cli.options import DatabaseOption
from bura.cli.output import JsonFlag, fail, print_json


def backup(
    file: Annotated[Path, typer.Argument(help="A new file.", show_default=False)],
    database: DatabaseOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Copy one moment of the database to a SQLite file. The site may keep running."""
    from bura.cli.settings import read_settings

    source = read_settings(database=database).database
    try:
        if os.path.lexists(file):
            fail(f"{file} is already there; choose a new name")
        # Made aside and then renamed, so that a file by this name is always a whole backup.
        with TemporaryDirectory(dir=file.parent, prefix=".bura-backup-") as folder:
            partial = Path(folder, file.name)
            rows = _copy(source, str(partial))
            partial.rename(file)
    except OSError as error:
        fail(f"cannot write {file}: {error.strerror}")
    _report(rows, str(file), as_json)


def restore(
    file: Annotated[Path, typer.Argument(help="From bura backup.", show_default=False)],
    database: DatabaseOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Copy a backup into a new or empty database, of either kind."""
    from bura.cardroom import Dealer
    from bura.cli.settings import read_settings

    # The site may have used and shown those secrets since the backup was taken.
    rows = _copy(str(file), read_settings(database=database).database, Dealer().new_secret)
    _report(rows, "the database", as_json)


def _copy(source: str, target: str, new_secret: Callable[[], str] | None = None) -> int:
    from bura.store import Database, StorageError, copying

    try:
        with (
            Database.open(source, may_create=False, migrate=False) as old,
            Database.open(target, migrate=False) as new,
        ):
            return copying.copy(old, new, new_secret)
    except StorageError as error:
        fail(str(error))


def _report(rows: int, place: str, as_json: bool) -> None:
    if as_json:
        print_json({"rows": rows})
    else:
        typer.echo(f"Copied {rows:,} rows to {place}.")
