"""The system's Firefox and WebKit. Playwright drives only its own builds, so each has a client.

Both clients follow WebDriver, and their elements and cookies have the same methods.
"""

import os
import shutil
import subprocess
from contextlib import ExitStack
from pathlib import Path

from marionette_driver import errors as marionette_errors
from marionette_driver.marionette import Marionette
from selenium import webdriver
from selenium.common import exceptions as selenium_errors

from tests.services import free_port

WIDTH, HEIGHT = 500, 860  # neither makes a narrower window


def program(*names, package):
    path = next(filter(None, map(shutil.which, names)), None)
    assert path, f"these tests need {names[0]}: install {package}"
    return path


class Firefox(ExitStack):
    DriverError = marionette_errors.MarionetteException

    def start(self, folder):
        self.driver = Marionette(
            bin=str(Path(program("firefox-esr", "firefox", package="firefox-esr")).resolve()),
            app="fxdesktop",
            port=free_port(),
            headless=True,
            # The client turns off updates and telemetry. What is left can look up no host.
            prefs={"network.dns.disabled": True, "network.proxy.type": 0},
            workspace=str(folder),
            gecko_log=str(folder / "firefox.log"),
        )
        self.callback(self.driver.cleanup)
        self.driver.start_session()
        self.driver.set_window_rect(width=WIDTH, height=HEIGHT)
        return self

    def open(self, url):
        self.driver.navigate(url)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, arguments, sandbox=None)

    def screenshot(self):
        return self.driver.screenshot(format="binary", full=False)


class WebKit(ExitStack):
    DriverError = selenium_errors.WebDriverException

    def start(self, folder):
        options = webdriver.WebKitGTKOptions()
        options.binary_location = self._find_browser()
        options.add_argument("--automation")
        service = webdriver.WebKitGTKService(
            program("WebKitWebDriver", package="webkit2gtk-driver"),
            port=free_port(),
            log_output=str(folder / "webkit.log"),
            # Nothing of the developer's own: no desktop, profile or proxy.
            env={
                "PATH": os.environ["PATH"],
                "HOME": str(folder),
                "DISPLAY": self._start_display(),
                "NO_AT_BRIDGE": "1",
                # Mesa's software GL can crash when one thread paints while another composites.
                "WEBKIT_SKIA_ENABLE_CPU_RENDERING": "1",
            },
        )
        self.driver = self.enter_context(webdriver.WebKitGTK(options, service))
        self.driver.set_window_size(WIDTH, HEIGHT)
        return self

    def open(self, url):
        self.driver.get(url)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def screenshot(self):
        return self.driver.get_screenshot_as_png()

    def _start_display(self):
        """WebKitGTK has no headless mode."""
        command = [program("Xvfb", package="xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
        server = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        )
        self.enter_context(server)
        self.callback(server.terminate)
        number = server.stdout.readline().strip()
        assert number, "Xvfb did not start"
        return f":{number}"

    @staticmethod
    def _find_browser():
        found = sorted(Path("/usr/lib").glob("*/webkit*gtk-*/MiniBrowser"))
        assert found, "these tests need WebKit's MiniBrowser: install webkit2gtk-driver"
        return str(found[0])
