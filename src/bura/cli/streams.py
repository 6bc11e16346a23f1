"""The standard streams of the process, any of which may be closed, full or broken."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn

from bura.cli.output import complain


class _StdoutFailed(Exception):
    """Not an `OSError`, so that no command takes it for a failure of the file that it writes."""


class _Stdout(io.TextIOWrapper):
    def write(self, text: str) -> int:
        with _as_stdouts():
            return super().write(text)

    def flush(self) -> None:
        with _as_stdouts():
            super().flush()


@contextmanager
def guarded() -> Iterator[None]:
    """Whatever the system refuses a command, it ends with one sentence and a failing status."""
    _open_the_closed()
    if isinstance(usual := sys.stdout, io.TextIOWrapper):
        sys.stdout = _Stdout(
            usual.buffer,
            usual.encoding,
            "backslashreplace",  # a name that the terminal cannot show must not stop a command
            line_buffering=usual.line_buffering,
            write_through=usual.write_through,
        )
    try:
        try:
            yield
        finally:
            sys.stdout.flush()
    except BrokenPipeError:  # as under `head`, whose user wants no complaint
        _give_up(None)
    except _StdoutFailed as error:
        _give_up(f"cannot write to stdout: {error}")
    except OSError as error:
        _give_up(f"{error.filename}: {_cause(error)}" if error.filename else _cause(error))


def _open_the_closed() -> None:
    """In this order each takes its own number, which a database or a socket would otherwise get."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            number = os.open(os.devnull, os.O_RDWR)
            os.set_inheritable(number, True)
            setattr(sys, name, os.fdopen(number, mode, encoding="utf-8", closefd=False))


@contextmanager
def _as_stdouts() -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise _StdoutFailed(_cause(error)) from error


def _cause(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


def _give_up(sentence: str | None) -> NoReturn:
    if sentence:
        with suppress(OSError):
            complain(sentence)
    # Python flushes both once more as it exits, and would report that failure too.
    for stream in (sys.stdout, sys.stderr):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    sys.exit(1)
