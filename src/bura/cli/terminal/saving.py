"""Where records go. A name that is taken gets a number, so that nothing is overwritten."""

import os
import tempfile
from datetime import datetime
from itertools import count
from pathlib import Path

import typer

from bura.cli.output import fail
from bura.cli.paths import data_folder, expanded
from bura.records import Record


class Shelf:
    """A folder, or one file's name. A place that cannot be written is refused before any game."""

    def __init__(self, place: str | None) -> None:
        path = expanded(Path(place)) if place else data_folder("--record") / "records"
        self._folder, self._name = path.absolute(), ""
        try:
            if place and not (place.endswith(("/", os.sep)) or self._folder.is_dir()):
                self._folder, self._name = self._folder.parent, self._folder.name
            self._folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=self._folder).close()
        except OSError as error:
            fail(f"{self._refusal(error)}; choose another place with --record")

    def save(self, record: Record, began: datetime) -> Path:
        """If the file cannot be written, the record is printed and the command fails."""
        name = Path(self._name or f"{began.astimezone():%Y-%m-%d-%H%M%S}.txt")
        try:
            return _write_new(self._folder / name, str(record))
        except OSError as error:
            typer.echo(f"\n{record}")
            fail(f"{self._refusal(error)}; this game's record is printed above instead")

    def _refusal(self, error: OSError) -> str:
        return f"cannot write to {self._folder}: {(error.strerror or str(error)).lower()}"


def _write_new(wanted: Path, text: str) -> Path:
    path, numbers = wanted, count(2)
    while True:
        try:
            with path.open("x", encoding="utf-8", newline="\n") as file:
                file.write(text)
        except FileExistsError:
            path = wanted.with_stem(f"{wanted.stem}-{next(numbers)}")
        else:
            return path
