"""Ctrl-C, `kill` and a closing window: each leaves at once, and none can stop a clean-up."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from bura.cli.output import fail

_STOPS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]
_WAKE_SECONDS = 0.2
_REPEAT_SECONDS = 0.01


class _Stopped(KeyboardInterrupt):
    """Its argument is the signal's number."""


@contextmanager
def interruptible() -> Iterator[None]:
    """The first of these signals raises `KeyboardInterrupt`, and later ones do nothing."""
    stops = [each for each in _STOPS if not _is_under_nohup(each)]
    with _handling(stops, _interrupt), _repeating_the_swallowed():
        yield


@contextmanager
def stoppable(sentence: str) -> Iterator[None]:
    """Any of these signals unwinds the block, and then fails with the status that a shell gives."""
    with interruptible():
        try:
            yield
        except _Stopped as stop:
            fail(sentence, 128 + stop.args[0])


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


def _is_under_nohup(stop: signal.Signals) -> bool:
    return stop.name == "SIGHUP" and signal.getsignal(stop) is signal.SIG_IGN


def _interrupt(number: int, frame: object) -> None:
    for each in _STOPS:
        signal.signal(each, signal.SIG_IGN)
    raise _Stopped(number)


@contextmanager
def _repeating_the_swallowed() -> Iterator[None]:
    """Python drops what is raised while a finalizer runs, so such a signal is sent again."""
    timers: list[threading.Timer] = []

    def repeat(dropped: "sys.UnraisableHookArgs") -> None:
        if not isinstance(stop := dropped.exc_value, _Stopped):
            usual(dropped)
            return
        signal.signal(stop.args[0], _interrupt)
        timers.append(threading.Timer(_REPEAT_SECONDS, signal.raise_signal, stop.args))
        timers[-1].start()

    usual, sys.unraisablehook = sys.unraisablehook, repeat
    try:
        yield
    finally:
        sys.unraisablehook = usual
        for timer in timers:
            timer.cancel()


@contextmanager
def _handling(numbers: list[signal.Signals], handler: Any) -> Iterator[None]:
    before = {number: signal.signal(number, handler) for number in numbers}
    try:
        yield
    finally:
        for number, earlier in before.items():
            signal.signal(number, earlier)
