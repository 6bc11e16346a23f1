import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.visitor import PLAIN_HOST, Visitor

expect.set_options(timeout=30_000)

_WHOLE_BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")


def launch(playwright, *names):
    path = os.environ.get("BURA_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    if not path:
        pytest.fail("install Chromium, or put its path in BURA_CHROMIUM", pytrace=False)
    # A name other than localhost makes the page insecure, as it is for a phone on the network.
    arguments = [f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1", "--no-proxy-server"]
    arguments += ["--disable-gpu", "--disable-software-rasterizer"]  # an emulated GPU is slow
    # A test's pages are gone before optimising their scripts would pay.
    arguments += ["--js-flags=--single-threaded --no-turbofan --no-maglev"]
    if not os.environ.get("BURA_SCREENSHOTS"):
        # With no memory for tiles, pages are laid out and hit-tested but never turned into pixels.
        arguments += ["--force-gpu-mem-available-mb=0"]
    return playwright.chromium.launch(executable_path=path, args=arguments)


@pytest.fixture(scope="package")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="package")
def browser(playwright):
    """The headless shell opens no window for each visitor, which saves a second of CPU on each."""
    return launch(playwright, "chromium-headless-shell", *_WHOLE_BROWSERS)


@pytest.fixture(scope="module")
def whole_browser(playwright):
    with launch(playwright, *_WHOLE_BROWSERS) as launched:
        yield launched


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
