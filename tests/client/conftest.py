from contextlib import ExitStack

import httpx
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


@pytest.fixture
def meddle(monkeypatch):
    """Put a function between every request and the site. It is given the way to send one."""
    send = httpx.HTTPTransport.handle_request

    def put_between(function):
        def handle(transport, request):
            return function(request, lambda: send(transport, request))

        monkeypatch.setattr(httpx.HTTPTransport, "handle_request", handle)

    return put_between
