"""`bura serve` in a process of its own, which a test can kill."""

import multiprocessing
import os
import sys

import httpx

from tests.hashing import hash_cheaply
from tests.services import free_port
from tests.site import wait_until

# Forked from a process that has the imports already, so that a restart is quick.
PROCESSES = multiprocessing.get_context("forkserver")
PROCESSES.set_forkserver_preload(
    ["bura.cli", "bura.cli.settings", "bura.web", "psycopg", "redis", __name__]
)


class Server:
    def __init__(self, *flags, bot_delay=0):
        self.bot_delay = bot_delay
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}/api/v1"
        self._arguments = ["serve", "--port", str(self.port), *map(str, flags)]

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.kill()
            raise
        return self

    def __exit__(self, *exception):
        self.kill()

    def start(self):
        self.process = PROCESSES.Process(target=_serve, args=(self._arguments, self.bot_delay))
        self.process.start()
        wait_until(self._is_up, 120)

    def kill(self):
        self.process.kill()
        self.process.join()

    def _is_up(self):
        assert self.process.is_alive(), "the server did not start"
        try:
            return httpx.get(f"{self.url}/health", trust_env=False, verify=False).is_success
        except httpx.TransportError:
            return False


def _serve(arguments, bot_delay):
    from bura.cli import app

    hash_cheaply(setattr)
    os.environ.update(BURA_RATE_LIMITS="off", BURA_BOT_DELAY=str(bot_delay))
    sys.stdout = open(os.devnull, "w")  # noqa: PTH123, SIM115
    app(arguments)
