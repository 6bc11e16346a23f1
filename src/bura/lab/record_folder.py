"""A folder of numbered records, which only ever gains files."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from bura.records import Record

_NAME = re.compile(r"([0-9]{6,18})\.txt")


class CannotSave(Exception):
    """Says where, and why."""


class RecordFolder:
    """Numbers go on from the highest that is there. Every failure is a `CannotSave`."""

    def __init__(self, path: Path) -> None:
        self.path, self.saved = path, 0
        with self._explaining():
            with suppress(FileExistsError):  # listing it gives the clearer error for a file
                path.mkdir(parents=True)
            with os.scandir(path) as entries:
                names = (_NAME.fullmatch(entry.name) for entry in entries)
                self._number = max((int(name[1]) for name in names if name), default=0)

    def save(self, record: Record) -> None:
        text = str(record).encode()
        with self._explaining():
            path = self._new_file()
            try:
                path.write_bytes(text)
            except BaseException:
                # Half a record would pass for a game that stopped early.
                with suppress(OSError):
                    path.unlink()
                raise
        self.saved += 1

    def _new_file(self) -> Path:
        while True:
            self._number += 1
            path = self.path / f"{self._number:06}.txt"
            with suppress(FileExistsError):  # another arena may be saving here too
                path.touch(exist_ok=False)
                return path

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            cause = (error.strerror or "unknown").lower()
            kept = f" (after saving {self.saved:,})" if self.saved else ""
            raise CannotSave(f"cannot save records in {self.path}: {cause}{kept}") from error
