"""Real PostgreSQL and Redis servers of the tests' own, on loopback."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import psycopg

from tests.site import wait_until

_QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


def free_port():
    """Below the range that outgoing connections use, so it stays free across a restart."""
    while True:
        port = 20_000 + secrets.randbelow(10_000)
        try:
            socket.create_server(("127.0.0.1", port)).close()
        except OSError:
            continue
        return port


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class PostgreSQL:
    def __init__(self):
        on_path = shutil.which("initdb")
        found = (
            [Path(on_path)] if on_path else sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
        )
        assert found, "these tests need PostgreSQL's programs: install postgresql"
        self._programs = found[-1].resolve().parent
        self._folder = Path(tempfile.mkdtemp(prefix="bura-postgresql-"))
        self._options = {"cwd": self._folder, **_QUIET}
        self._numbers = count()
        self.port = free_port()
        if os.geteuid() == 0:  # it refuses to run as root
            shutil.chown(self._folder, "nobody")
            self._options["user"] = "nobody"

    def __enter__(self):
        options = ["--username=bura", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync"]
        subprocess.run([self._programs / "initdb", *options, "data"], check=True, **self._options)
        self.start()
        return self

    def __exit__(self, *exception):
        self.crash()
        shutil.rmtree(self._folder)

    def start(self):
        options = ["-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        self._process = subprocess.Popen([self._programs / "postgres", *options], **self._options)
        wait_until(self._is_ready, 120)

    def crash(self):
        """Stop with no checkpoint, so that the next start recovers from the log."""
        self._process.send_signal(signal.SIGQUIT)
        self._process.wait()

    def new_database(self):
        name = f"bura_{next(self._numbers)}"
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self._url(name)

    def _url(self, name):
        return f"postgresql://bura@127.0.0.1:{self.port}/{name}"

    def _is_ready(self):
        assert self._process.poll() is None, "PostgreSQL did not start"
        try:
            psycopg.connect(self._url("postgres")).close()
        except psycopg.OperationalError:
            return False
        return True


class Redis:
    def __init__(self):
        self._program = shutil.which("redis-server") or shutil.which("valkey-server")
        assert self._program, "these tests need Redis: install redis-server"
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *exception):
        self.crash()

    def start(self):
        options = ["--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self._process = subprocess.Popen([self._program, *options], **_QUIET)
        wait_until(lambda: is_listening(self.port))

    def crash(self):
        self._process.kill()
        self._process.wait()

    @contextmanager
    def frozen(self):
        self._process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self._process.send_signal(signal.SIGCONT)
