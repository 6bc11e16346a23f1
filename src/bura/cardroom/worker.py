"""A child process for long work, so that it never holds its parent's interpreter lock."""

import multiprocessing
import os
import signal
import threading
from concurrent.futures import ProcessPoolExecutor

_NICENESS = 5


def start_worker() -> ProcessPoolExecutor:
    """The process itself starts with its first job."""
    # Forking a process that has threads can deadlock, and Windows cannot fork.
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _settle_in)


def _settle_in() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which ends this one
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A parent that is killed cannot tell its pool to stop."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
