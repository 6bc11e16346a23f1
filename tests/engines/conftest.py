import shutil
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from starlette.responses import Response

import bura.web
from tests.engines.browsers import Firefox, WebKit
from tests.engines.person import Person
from tests.site import Site

_PROBE = Path(__file__).with_name("probe.js")
_STATIC = Path(bura.web.__file__).with_name("static")
_FIRST_SCRIPT = "js/appearance.js"


@pytest.fixture(scope="module", params=[Firefox, WebKit])
def browser(request, tmp_path_factory):
    if sys.platform != "linux":
        pytest.skip("these tests drive the Firefox and the WebKitGTK of a Linux system")
    with pytest.MonkeyPatch.context() as patch, request.param() as browser:
        patch.setenv("no_proxy", "localhost")  # for Selenium, on its way to the driver
        yield browser.start(tmp_path_factory.mktemp("browser"))


@pytest.fixture
def first_scripts():
    """What every page runs before all else. A test may add to it."""
    return [path.read_text("utf-8") for path in (_PROBE, _STATIC / _FIRST_SCRIPT)]


@pytest.fixture
def site(first_scripts, migrated_file, tmp_path, monkeypatch):
    """WebKit's driver can neither add a script to a page nor read its console, so the site does."""

    def with_probe(app):
        async def answer(scope, receive, send):
            if scope.get("path") == "/endless.js":
                while (await receive())["type"] != "http.disconnect":
                    pass
                return
            is_first = scope.get("path", "").endswith(_FIRST_SCRIPT)
            script = Response("\n".join(first_scripts), media_type="text/javascript")
            await (script if is_first else app)(scope, receive, send)

        return answer

    def create_app(*arguments, **options):
        app = bura.web.create_app(*arguments, **options)
        app.add_middleware(with_probe)
        return app

    monkeypatch.setattr("tests.site.create_app", create_app)
    with Site(shutil.copy(migrated_file, tmp_path)) as running:
        yield running


@pytest.fixture
def person(browser, site, tmp_path_factory):
    """A new visitor. Any error in their pages fails the test."""
    person = Person(browser, site)
    yield person
    try:
        errors = person.take_notes("errors")
        browser.driver.delete_all_cookies()
        browser.open("about:blank")
    except Exception:
        # It has crashed. That fails this test, and the next gets a new one.
        with suppress(Exception):
            browser.close()
        browser.start(tmp_path_factory.mktemp("browser"))
        raise
    assert errors == []
