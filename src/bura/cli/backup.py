"""`bura backup` and `bura restore`."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from bura.cli.options import DatabaseOption
from bura.cli.output import JsonFlag, fail, print_json
from bura.cli.paths import expanded
from bura.cli.signals import stoppable, uninterrupted


def backup(
    file: Annotated[Path, typer.Argument(help="A new file.", show_default=False)],
    database: DatabaseOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Copy one moment of the database to a SQLite file. The site may keep running."""
    from bura.cli.settings import read_settings

    source, file = read_settings(database=database).database, expanded(file)
    _check_is_new(file)
    try:
        with stoppable("the backup was stopped"), _made_aside(file) as partial:
            rows = _copy(source, str(partial), target_name=str(file))
    except OSError as error:
        fail(f"cannot write {file}: {error.strerror}")
    _report(rows, str(file), as_json)


def restore(
    file: Annotated[Path, typer.Argument(help="From bura backup.", show_default=False)],
    database: DatabaseOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Copy a backup into a new or empty database, of either kind."""
    from bura.cardroom import Runtime
    from bura.cli.settings import read_settings

    target = read_settings(database=database).database
    with stoppable("the restore was stopped"):
        # The site may have used and shown those secrets since the backup was taken.
        rows = _copy(str(file), target, new_secret=Runtime().new_secret)
    _report(rows, "the database", as_json)


def _check_is_new(file: Path) -> None:
    if os.path.lexists(file):
        fail(f"{file} is already there; choose a new name")


@contextmanager
def _made_aside(file: Path) -> Iterator[Path]:
    """A file by this name is always a whole backup, and what SIGKILL leaves says that it is not."""
    folder = TemporaryDirectory(dir=file.parent, prefix="bura-backup-", suffix=".partial")
    try:
        partial = Path(folder.name, "unfinished").absolute()
        yield partial
        _check_is_new(file)  # again, since a copy can take long
        partial.rename(file)
    finally:
        with uninterrupted():
            folder.cleanup()


def _copy(
    source: str, target: str, *, target_name: str = "", new_secret: Callable[[], str] | None = None
) -> int:
    from bura.store import Database, StorageError, copying

    try:
        with Database.open_to_read(source) as old, Database.open(target, migrate=False) as new:
            new.name = target_name or new.name
            return copying.copy(old, new, new_secret)
    except StorageError as error:
        fail(str(error))


def _report(rows: int, place: str, as_json: bool) -> None:
    if as_json:
        print_json({"rows": rows})
    else:
        typer.echo(f"Copied {rows:,} rows to {place}.")
