from contextlib import ExitStack

import pytest

from bura.client import Client
from tests.site import ok


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")


@pytest.fixture
def connect(site):
    """A client for a new bot account of that name, with its API token."""
    with ExitStack() as clients:

        def make(name="Robot", **options):
            token = ok(site.account(name, is_bot=True).post("/me/tokens", json={"label": "test"}))
            options = {"patience_seconds": 30, **options}
            return clients.enter_context(Client(site.url, token["token"], **options))

        yield make
