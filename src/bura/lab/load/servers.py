"""Servers in processes of their own, which report what they have used."""

import socket
import sqlite3
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from multiprocessing import get_context
from multiprocessing.connection import Connection
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from fastapi import FastAPI, WebSocket, WebSocketDisconnect

from bura.cardroom import Cardroom, Runtime
from bura.store import Database, open_bus
from bura.web import create_app, create_server
from bura.web.server import allow_many_sockets

_STATUS = Path("/proc/self/status")


class Usage(NamedTuple):
    cpu_seconds: float
    peak_mebibytes: float
    resident_mebibytes: float


@dataclass(frozen=True)
class Server:
    port: int
    start_up_seconds: float  # from opening the database to being ready, without the imports
    _pipe: Any

    def usage(self) -> Usage:
        self._pipe.send(None)
        return Usage(*self._pipe.recv())


def site(database: str) -> FastAPI:
    return create_app(Cardroom(Database.open(database), Runtime()), rate_limits=False)


def site_without_pauses(database: str) -> FastAPI:
    runtime = Runtime(bot_delay_ms=0)
    return create_app(Cardroom(Database.open(database), runtime), rate_limits=False)


def limited_site(database: str) -> FastAPI:
    """As `bura serve` runs it, with the rate limits on."""
    return create_app(Cardroom(Database.open(database), Runtime()))


def brisk_site(database: str, redis: str | None = None) -> FastAPI:
    """The same, but neither the computer nor the next deal waits."""
    return create_app(Cardroom(Database.open(database), Runtime(bot_delay_ms=0), open_bus(redis)))


def bare(database: str) -> FastAPI:
    """The least that FastAPI can do: echo, broadcast, and commit one row as durably as we do."""
    app, store = FastAPI(), sqlite3.connect(database, check_same_thread=False)
    store.executescript(
        "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE rows (body TEXT)"
    )

    @app.post("/api/v1/rows")
    async def add_row(body: dict[str, Any]) -> dict[str, Any]:
        with store:
            store.execute("INSERT INTO rows VALUES (?)", (str(body),))
        return body

    @app.websocket("/api/v1/echo")
    async def echo(line: WebSocket) -> None:
        await line.accept()
        with suppress(WebSocketDisconnect):
            while True:
                await line.send_text(await line.receive_text())

    listeners: set[WebSocket] = set()

    @app.websocket("/api/v1/broadcast")
    async def broadcast(line: WebSocket) -> None:
        listeners.add(line)
        await line.accept()
        with suppress(WebSocketDisconnect):
            while True:
                message = await line.receive_text()
                for listener in listeners:
                    await listener.send_text(message)
        listeners.remove(line)

    return app


@contextmanager
def temporary_database(instead: str | None = None) -> Iterator[str]:
    with TemporaryDirectory() as folder:
        yield instead or f"{folder}/site"


@contextmanager
def serving(build: Callable[[str], FastAPI], database: str) -> Iterator[Server]:
    processes = get_context("spawn")
    ours, theirs = processes.Pipe()
    # Not a daemon, which may have no children. It ends when our end of the pipe closes.
    process = processes.Process(target=_serve, args=(build, database, theirs))
    process.start()
    theirs.close()
    try:
        port, start_up_seconds = ours.recv()
        yield Server(port, start_up_seconds, ours)
    finally:
        ours.close()
        process.join()


def _serve(build: Callable[[str], FastAPI], database: str, pipe: Connection) -> None:
    allow_many_sockets()
    began = time.perf_counter()
    server = create_server(build(database))
    listener = socket.create_server(("127.0.0.1", 0), backlog=2048)

    def report() -> None:
        while not server.started:
            time.sleep(0.001)
        pipe.send((listener.getsockname()[1], time.perf_counter() - began))
        with suppress(EOFError, OSError):  # the benchmark has ended, or died
            while True:
                pipe.recv()
                pipe.send((time.process_time(), *_memory_mebibytes()))
        server.should_exit = True

    threading.Thread(target=report, daemon=True).start()
    server.run([listener])


def _memory_mebibytes() -> tuple[float, float]:
    """The peak and what is resident. Off Linux the peak stands for both, and Windows gives 0."""
    if sys.platform == "linux":
        # Not `ru_maxrss`, which here begins at the size of the parent.
        fields = dict(line.split(":", 1) for line in _STATUS.read_text().splitlines())
        peak, resident = (int(fields[name].split()[0]) / 1024 for name in ("VmHWM", "VmRSS"))
        return peak, resident
    if sys.platform == "win32":
        return 0, 0
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return (peak / 1024,) * 2 if sys.platform == "darwin" else (peak, peak)
