"""Reading a SQLite file and its log, wherever they are, without changing or leaving anything."""

import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from bura.store.errors import StorageError


def is_writable(path: Path) -> bool:
    # The mode is asked too, because `access` grants root everything.
    has_mode = bool(path.stat().st_mode & 0o222)
    return has_mode and all(os.access(each, os.W_OK) for each in (path, path.resolve().parent))


@contextmanager
def address_for_reading(path: Path) -> Iterator[str]:
    """The URI to open. It is good until the block ends."""
    with ExitStack() as stack:
        try:
            _check_is_readable(path)
            address = _choose_address(path.resolve(), stack)
        except OSError as error:
            raise StorageError(f"the database {path} cannot be read: {error.strerror}") from error
        yield address


def _check_is_readable(path: Path) -> None:
    if path.is_dir():
        raise StorageError(f"the database {path} is a folder, not a file")
    if not path.exists():
        raise StorageError(f"there is no database at {path}")
    if not os.access(path, os.R_OK):
        raise StorageError(f"the database {path} cannot be read: permission denied")


def _choose_address(path: Path, stack: ExitStack) -> str:
    log, index = Path(f"{path}-wal"), Path(f"{path}-shm")
    if is_writable(path):
        # Closing a writable connection would fold a leftover log into the file, and opening a
        # read-only one would leave a new log behind.
        return f"{path.as_uri()}?mode={'ro' if log.exists() else 'rw'}"
    if not log.exists():
        stack.enter_context(_unchanging(path))
        return f"{path.as_uri()}?immutable=1"  # every other mode would make a log
    if index.exists():
        return f"{path.as_uri()}?mode=ro&readonly_shm=1"
    # A log cannot be read without an index, and none may be made here.
    folder = Path(stack.enter_context(TemporaryDirectory(prefix="bura-copy-")))
    for file in (path, log):
        shutil.copyfile(file, folder / file.name)
    return f"{(folder / path.name).as_uri()}?mode=ro"


@contextmanager
def _unchanging(path: Path) -> Iterator[None]:
    """An immutable file is read without locks, yet another user may start a site on it."""
    modified = path.stat().st_mtime_ns
    yield
    if path.exists() and path.stat().st_mtime_ns != modified:
        raise StorageError(f"the database {path} changed while it was read; try again")
