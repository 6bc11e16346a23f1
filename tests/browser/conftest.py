import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.visitor import PLAIN_HOST, Visitor

expect.set_options(timeout=30_000)


@pytest.fixture(scope="package")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome", "chrome")
    path = os.environ.get("BURA_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    if not path:
        pytest.fail("install Chromium, or put its path in BURA_CHROMIUM", pytrace=False)
    # A name other than localhost makes the page insecure, as it is for a phone on the network.
    arguments = [f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1", "--no-proxy-server"]
    arguments += ["--disable-gpu", "--disable-software-rasterizer"]  # an emulated GPU is slow
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=arguments)


@pytest.fixture
def visit(browser, site):
    """Open the site as a new visitor. Any error in their console fails the test."""
    visitors = []

    def open_site(path="/", **options):
        visitors.append(Visitor(browser, site, **options))
        return visitors[-1].go(path)

    yield open_site
    for visitor in visitors:
        visitor.context.close()
    assert [error for visitor in visitors for error in visitor.errors] == []
