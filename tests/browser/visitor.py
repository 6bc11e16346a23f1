"""A person at a real browser, who plays by touch, mouse or keyboard."""

import json
import os
from copy import copy
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import expect

from bura.web.context import TOKEN_COOKIE
from tests.site import ok, plain_choice, wait_until

PLAIN_HOST = "bura.test"
SIZES = {"phone": (360, 740), "desktop": (1440, 900), "sideways": (740, 360)}

_AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
_KEYS = {"lead": "Enter", "beat": "b", "discard": "d", "claim": "c", "molodka": "m", "pass": "p"}
_KEYS |= {"raise": "r", "accept": "a", "fold": "f"}

# The table's pauses are for people. Its network time-outs stay as they are.
_HURRY = """
const slowly = setTimeout;
const isTimeOut = (ms) => ms > 3000 || Error().stack.split("\\n")[3]?.includes("/game-socket.js");
window.setTimeout = (work, ms) => slowly(work, window.isPatient || isTimeOut(ms) ? ms : ms / 12);
"""

# Notes each banner, and whether a result was already showing beside it.
_NOTE_MOMENTS = """
window.moments = [];
new MutationObserver((changes) => {
  for (const { target, addedNodes } of changes) {
    if (target.id !== "moment" || !addedNodes.length) continue;
    moments.push([target.dataset.kind, !!document.querySelector("#result:not([hidden])")]);
  }
}).observe(document, { childList: true, subtree: true });
"""

_HAND = """[...document.querySelectorAll(".grip")]
  .map((grip) => [grip.dataset.card, grip.getAttribute("aria-pressed") === "true"])"""

_SERIOUS_FINDINGS = """async () => {
  const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
  return violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .map(({ id, nodes }) => [id, nodes.map(({ html }) => html)]);
}"""


class Visitor:
    def __init__(
        self, browser, site, size="phone", language="en", by="mouse", host=PLAIN_HOST, **options
    ):
        width, height = SIZES[size]
        self.site, self.by, self.language = site, by, language
        self.label = f"{size}-{language}"
        self.errors = []
        self.expected_errors = ()
        self.context = browser.new_context(
            base_url=f"http://{host}:{site.port}",
            viewport={"width": width, "height": height},
            locale=language,
            has_touch=by == "touch",
            is_mobile=by == "touch",
            **{"reduced_motion": "reduce", **options},  # drawing the motion is most of the cost
        )
        self.context.add_init_script(_HURRY + _NOTE_MOMENTS)
        self.context.on("console", self._note_console)
        self.context.on("weberror", lambda error: self.errors.append(str(error.error)))
        self.page = self.context.new_page()

    def _note_console(self, message):
        is_expected = any(text in message.text for text in self.expected_errors)
        if message.type in ("error", "warning") and not is_expected:
            self.errors.append(message.text)

    def __call__(self, selector):
        return self.page.locator(selector)

    def go(self, path):
        self.page.goto(path)
        return self

    def go_without_loading(self, path):
        """As the Forward button does between two games."""
        script = "(to) => { history.pushState(null, '', to); dispatchEvent(new Event('popstate')) }"
        self.page.evaluate(script, path)

    def until(self, condition):
        """Routes and sockets' messages pass only while Playwright is being called."""
        return wait_until(lambda: self.page.evaluate("true") and condition())

    def press(self, selector):
        if self.by == "touch":
            self(selector).tap()
        elif self.by == "mouse":
            self(selector).click()
        else:
            self._tab_to(selector)
            self.page.keyboard.press("Space" if "input" in selector else "Enter")

    def _tab_to(self, selector):
        expect(self(selector)).to_be_visible()
        for _ in range(60):
            if self(selector).evaluate("node => node === document.activeElement"):
                return
            self.page.keyboard.press("Tab")
        raise AssertionError(f"the keyboard cannot reach {selector}")

    def deal(self, deck=None, opponent="steady"):
        self._stack(deck)
        expect(self("#commitment")).not_to_be_empty()
        self(f"input[value={opponent}]").check()
        self.press("#deal")
        self.page.wait_for_url("**/games/*")
        return self

    def _stack(self, deck):
        if deck:
            self.site.decks.append(deck)

    def choose_game(self, name, seats=None, **options):
        """Any game but the default, with the options that differ from its own."""
        self(f"[name=game][value={name}]").check()
        if seats:
            self(f"[name='{name}.seats'][value='{seats}']").check()
        for option, value in options.items():
            self.press("#more-terms summary")
            self(f"[name='{name}.{option}'][value='{value}']").check()
            self.press("#more-terms summary")
        return self

    def choose_match(self, to, raises=True):
        self.press("#more-terms summary")
        self(f"[name=to][value='{to}']").check()
        self(f"[name=raises][value={'on' if raises else 'off'}]").check()
        self.press("#more-terms summary")
        return self

    def offer(self, deck=None):
        """Press the button on "/friend" or "/lobby". Returns the game's address."""
        self._stack(deck)
        expect(self("#commitment")).not_to_be_empty()
        self.press("#deal")
        self.page.wait_for_url("**/games/*")
        self.page.wait_for_selector("#offer:not([hidden]), #table:not([hidden])")
        return self.page.url

    def become(self, client):
        """Be the player that an API client is."""
        # Other pages may be asking for a guest, whose cookie would come later and replace this.
        assert urlsplit(self.page.url).path == "/rules", "become somebody on /rules"
        cookie = {"name": TOKEN_COOKIE, "value": client.token, "domain": PLAIN_HOST, "path": "/"}
        self.context.add_cookies([cookie])
        return self

    def token(self):
        return next(
            each["value"] for each in self.context.cookies() if each["name"] == TOKEN_COOKIE
        )

    def tab(self, path):
        """Another tab of the same browser."""
        other = copy(self)
        other.page = self.context.new_page()
        return other.go(path)

    def lose_an_answer(self, route_glob):
        """The next such request reaches the site, and its answer never comes back."""

        def lose(route):
            request = route.request
            names = ("idempotency-key", "cookie")
            headers = {name: value for name in names if (value := request.header_value(name))}
            path = urlsplit(request.url).path.removeprefix("/api/v1")
            ok(self.site.client().post(path, json=request.post_data_json, headers=headers))
            route.abort()

        self.expected_errors += ("ERR_FAILED",)
        self.page.route(route_glob, lose, times=1)

    def submit(self, form, **fields):
        for name, value in fields.items():
            self(f"#{form} [name={name}]").fill(value)
        self.page.wait_for_load_state()  # a form may show before its script has run
        self.press(f"#{form} button")

    def check_deal(self, button="#show-check"):
        """The state of each step that "Check this deal" works out in the browser."""
        self.press(button)
        expect(self("#check")).to_be_visible()
        steps = self("#check-steps li:not(#honesty)").all()
        return [step.get_attribute("data-state") for step in steps]

    def await_turn(self):
        """Wait until there is something to do. Returns whether the game goes on."""
        self.page.wait_for_selector("#actions[aria-busy=false], #result:not([hidden])")
        return self("#result").is_hidden()

    def choose(self, cards):
        """Leave exactly these cards chosen."""
        hand = self.page.evaluate(_HAND)
        for index in range(len(hand)):
            card, is_chosen = hand[index]
            if (card in cards) == is_chosen:
                continue
            if self.by == "keyboard":
                self.page.keyboard.press(str(index + 1))
            else:
                self.press(f".grip[data-card='{card}']")
            hand = self.page.evaluate(_HAND)

    def play(self, *actions):
        for action in actions:
            kind, *cards = action.split()
            assert self.await_turn(), f"the game ended before {action}"
            if cards:
                self.choose(cards)
            if self.by == "keyboard":
                self.page.keyboard.press(_KEYS[kind])
            else:
                self.press(f"#actions [data-kind={kind}]")
            if self("#claim-dialog").is_visible():
                self.press("#claim-anyway")
        return self

    def finish(self):
        while self.await_turn():
            self.play(plain_choice(self.game()["view"]))
        return self

    def game(self):
        return self.fetch(f"/games/{self.page.url.split('?')[0].rsplit('/', 1)[1]}")

    def fetch(self, path):
        # As text, since Playwright is slow to hand over a large object.
        script = "async (path) => (await fetch(`/api/v1${path}`)).text()"
        return json.loads(self.page.evaluate(script, path))

    def verdict(self):
        expect(self("#result")).to_be_visible()
        return self("#result").get_attribute("data-verdict")

    def listen(self):
        """From now on, any note that the page plays sets `window.sounded`."""
        self.page.evaluate(
            """() => {
              const { start } = OscillatorNode.prototype;
              OscillatorNode.prototype.start = function (when) {
                window.sounded = true;
                start.call(this, when);
              };
            }"""
        )

    def moments(self):
        """The banners shown so far. None may come after the result."""
        shown = self.page.evaluate("moments")
        assert not any(was_late for _, was_late in shown)
        return [kind for kind, _ in shown]

    def inspect(self, name):
        """No sideways scroll and no serious axe finding. BURA_SCREENSHOTS names a folder."""
        self.page.wait_for_function(
            "() => document.getAnimations().every((a) => a.effect.getTiming().iterations > 1)"
        )
        if folder := os.environ.get("BURA_SCREENSHOTS"):
            self.page.screenshot(path=Path(folder) / f"{name}-{self.label}.png")
        width = self.page.viewport_size["width"]
        assert self.page.evaluate("document.documentElement.scrollWidth") <= width
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(_AXE.read_text("utf-8"))
        serious = self.page.evaluate(_SERIOUS_FINDINGS)
        assert serious == [], serious
