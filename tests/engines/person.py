"""A person at Firefox or WebKit, with a mouse. WebDriver waits for little, so each step does."""

import os
import time
from pathlib import Path

from bura.web.context import TOKEN_COOKIE
from tests.site import ok

PATIENCE_SECONDS = 60

_SHOWN = """
return [...document.querySelectorAll(arguments[0])].find(
  (element) => element.getClientRects().length && getComputedStyle(element).visibility !== "hidden",
);
"""

# The element, once scripts have run, it is at rest, and a click at its middle would reach it.
_REACHABLE = """
const element = document.querySelector(arguments[0]);
if (!element || document.readyState !== "complete") return null;
if (element.matches(":disabled, [aria-disabled=true]")) return null;
const movesIt = ({ effect, playState }) =>
  playState === "running" && effect.getTiming().iterations === 1 && effect.target.contains(element);
if (document.getAnimations().some(movesIt)) return null;
const isHit = () => {
  const { x, y, width, height } = element.getBoundingClientRect();
  return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
};
if (!isHit()) element.scrollIntoView({ block: "center", behavior: "instant" });
return isHit() ? element : null;
"""

_TAKE_NOTES = """
const notes = JSON.parse(sessionStorage.getItem(arguments[0]) ?? "[]");
sessionStorage.removeItem(arguments[0]);
return notes;
"""

_AT_REST = "return document.getAnimations().every((one) => one.effect.getTiming().iterations > 1)"


class Person:
    def __init__(self, browser, site):
        self.browser, self.site = browser, site
        self._client = site.client()

    def go(self, path):
        self.browser.open(self.site.url + path)
        return self

    def run(self, script, *arguments):
        return self.browser.run(script, *arguments)

    def until(self, script, *arguments):
        """The script's first true answer."""
        return self._keep_trying(lambda: self.run(script, *arguments), arguments or script)

    def _keep_trying(self, attempt, wanted):
        """The driver fails while a page or an element is being replaced, so that is tried again."""
        deadline, failure = time.monotonic() + PATIENCE_SECONDS, None
        while time.monotonic() < deadline:
            try:
                if answer := attempt():
                    return answer
            except self.browser.DriverError as error:
                failure = error
            time.sleep(0.05)
        message = f"waited in vain for {wanted} on a page that says:\n{self.text()}"
        raise AssertionError(message) from failure

    def see(self, selector):
        return self.until(_SHOWN, selector)

    def sees(self, selector):
        return bool(self.run(_SHOWN, selector))

    def text(self):
        """All that is on show."""
        return self.run("return document.body.innerText")

    def take_notes(self, kind):
        """What probe.js has noted since this was last asked."""
        return self.run(_TAKE_NOTES, f"probe.{kind}")

    def press(self, selector):
        def click():
            if element := self.run(_REACHABLE, selector):
                element.click()
            return element

        self._keep_trying(click, selector)

    def submit(self, form, **fields):
        for name, value in fields.items():
            self.until(_REACHABLE, f"#{form} [name={name}]").send_keys(value)
        self.press(f"#{form} button")

    def stake(self):
        self.see("#commitment-short:not(:empty)")
        self.press("#deal")
        self.until("return location.pathname.startsWith('/games/')")

    def game(self):
        """As the site has it, asked with this person's cookie but not through the page."""
        token = self.browser.driver.get_cookie(TOKEN_COOKIE)["value"]
        path = self.run("return location.pathname")
        return ok(self._client.get(path, headers={"Authorization": f"Bearer {token}"}))

    def await_turn(self):
        """Wait until there is something to do. Returns whether the game goes on."""
        self.see("#actions[aria-busy=false], #result:not([hidden])")
        return not self.sees("#result")

    def play(self, action):
        kind, *cards = action.split()
        before = self.game()
        view = before["view"]
        for card in cards:
            grip = f".grip[data-card='{card}']"
            if not self.sees(f"{grip}[aria-pressed=true]"):
                self.press(grip)
                self.see(f"{grip}[aria-pressed=true]")
        self.press(f"#actions [data-kind={kind}]")
        if kind == "claim" and view["points"][view["seat"]] < view["target"]:
            self.press("#claim-anyway")
        self._keep_trying(lambda: self.game()["version"] > before["version"], action)

    def verdict(self):
        return self.see("#result").get_attribute("data-verdict")

    def check_deal(self):
        """The state of each step that "Check this deal" works out in the browser."""
        self.press("#show-check")
        self.see("#check")
        steps = "[...document.querySelectorAll('#check-steps li:not(#honesty)')]"
        return self.run(f"return {steps}.map((step) => step.dataset.state)")

    def photograph(self, name):
        """BURA_SCREENSHOTS names a folder."""
        if folder := os.environ.get("BURA_SCREENSHOTS"):
            self.until(_AT_REST)
            engine = type(self.browser).__name__.lower()
            Path(folder, f"{name}-{engine}.png").write_bytes(self.browser.screenshot())
