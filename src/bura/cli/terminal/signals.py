"""Ctrl-C, `kill` and a closing window: each leaves at once, and none can stop a save."""

import signal
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

_STOPS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]
_WAKE_SECONDS = 0.2


def interruptible() -> AbstractContextManager[None]:
    """The first of these signals raises `KeyboardInterrupt`, and later ones do nothing."""
    return _handling(_STOPS, _interrupt)


def uninterrupted() -> AbstractContextManager[None]:
    return _handling(_STOPS, signal.SIG_IGN)


@contextmanager
def wakeful() -> Iterator[None]:
    """Python sleeps through a signal that comes just as a read begins, so a timer wakes it."""
    if sys.platform == "win32":
        yield
        return
    with _handling([signal.SIGALRM], lambda number, frame: None):
        signal.setitimer(signal.ITIMER_REAL, _WAKE_SECONDS, _WAKE_SECONDS)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)


def _interrupt(number: int, frame: object) -> None:
    for each in _STOPS:
        signal.signal(each, signal.SIG_IGN)
    raise KeyboardInterrupt


@contextmanager
def _handling(numbers: list[signal.Signals], handler: Any) -> Iterator[None]:
    before = {number: signal.signal(number, handler) for number in numbers}
    try:
        yield
    finally:
        for number, earlier in before.items():
            signal.signal(number, earlier)
