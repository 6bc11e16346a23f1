"""`bura serve` as a process of its own, for tests that kill it or that install it elsewhere."""

import os
import subprocess
import sys

from tests.site import Client


def clean_environment(**settings):
    """Without the developer's own settings, and with no proxy in the way of loopback."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("BURA_")}
    return kept | {"no_proxy": "127.0.0.1", **settings}


class ServerProcess:
    """It comes back on the same port each time that it is started."""

    def __init__(self, database, command=(sys.executable, "-m", "bura", "serve"), **options):
        self.database = database
        self.port = 0
        self._command = command
        self._options = {"env": clean_environment(), **options}

    def start(self):
        settings = {"BURA_DATABASE": str(self.database), "BURA_PORT": str(self.port)}
        settings |= {"BURA_BOT_DELAY": "0", "BURA_RATE_LIMITS": "off"}
        options = self._options | {"env": self._options["env"] | settings}
        self.process = subprocess.Popen(self._command, stdout=subprocess.PIPE, text=True, **options)
        announced = self.process.stdout.readline()
        assert announced.startswith("Bura is at "), announced
        self.url = announced.split()[-1]
        self.port = int(self.url.rpartition(":")[2])
        return self

    def stop(self, *, kill=False):
        self.process.kill() if kill else self.process.terminate()
        self.process.communicate(timeout=60)

    def guest(self):
        return Client(base_url=f"{self.url}/api/v1").become_guest()

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        self.stop()
