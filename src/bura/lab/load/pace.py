"""How long a player waits for each decision, in a real browser, against the champion.

A robot plays each page and acts the moment that it may. So all the time that a game takes is
waiting: the dealing, the computer's delay, every animation, the count and the interval.
"""

import os
import shutil
from collections import Counter
from importlib import import_module
from itertools import product
from tempfile import TemporaryDirectory
from typing import Any

from bura.lab.bench import Figures
from bura.lab.load.servers import serving, site

_PAGES = 3  # for each figure, all at once
_GAMES = {"one_deal": 1, "match_to_7": 7}
_BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")

# It plays the first legal action, claims once it is sure, and accepts. It never skips ahead.
_ROBOT = """
window.paced = { decisions: 0, deals: 0, waitedMs: 0 };
let began = 0;
let decisions = 0;
const press = (selector) => document.querySelector(selector).click();
addEventListener("click", ({ target }) => {
  if (target.matches("#deal, #again")) [began, decisions] = [performance.now(), 0];
}, true);
document.addEventListener("table:rest", ({ detail: { table, game } }) => {
  const { legal, points, seat, target } = game.view;
  if (game.outcome) {
    paced.waitedMs += performance.now() - began;
    paced.decisions += decisions;
    paced.deals += game.outcome.deals.length;
    // A deal may end as it is dealt, with no decision to divide by.
    paced.isDone = Number(paced.deals >= window.wantedDeals && paced.decisions > 0);
    if (!paced.isDone) setTimeout(press, 200, "#again");
  } else if (legal.length) {
    const isSure = legal.includes("claim") && points[seat] >= target;
    const action = isSure ? "claim" : legal.find((it) => it !== "claim" && it !== "raise");
    const [kind, ...cards] = action.split(" ");
    decisions += 1;
    table.choose(cards);
    setTimeout(press, 0, `#actions [data-kind=${kind}]`);
  }
});
"""


def pace_suite(deals: int = 12) -> Figures:
    """Seconds for each decision and each deal. Every page plays at least that many deals."""
    playwright = import_module("playwright.sync_api")
    path = os.environ.get("BURA_CHROMIUM") or next(filter(None, map(shutil.which, _BROWSERS)), None)
    figures: Figures = {}
    with (
        TemporaryDirectory() as folder,
        serving(site, f"{folder}/site") as server,
        playwright.sync_playwright() as driver,
    ):
        # An emulated graphics card would take the cores that the server needs.
        flags = ["--no-proxy-server", "--disable-gpu", "--disable-software-rasterizer"]
        browser = driver.chromium.launch(executable_path=path, args=flags)
        for (game, to), pace in product(_GAMES.items(), ("calm", "brisk")):
            pages = [_begin(browser, server.port, pace, to, deals) for _ in range(_PAGES)]
            total: Counter[str] = Counter()
            for page in pages:
                page.wait_for_function("() => paced.isDone", polling=500, timeout=0)
                total.update(page.evaluate("paced"))
                page.context.close()
            name, seconds = f"{game}_{pace}", total["waitedMs"] / 1000
            figures[f"{name}_decisions"] = total["decisions"]
            figures[f"{name}_seconds_a_decision"] = seconds / total["decisions"]
            figures[f"{name}_seconds_a_deal"] = seconds / total["deals"]
    return figures


def _begin(browser: Any, port: int, pace: str, to: int, deals: int) -> Any:
    # Reduced motion keeps every pause, and spares one machine the drawing of many tables.
    context = browser.new_context(viewport={"width": 360, "height": 740}, reduced_motion="reduce")
    context.add_init_script(f"window.wantedDeals = {deals};{_ROBOT}")
    page = context.new_page()
    page.goto(f"http://127.0.0.1:{port}/")
    page.click("[data-opens=menu]")
    page.check(f"[name=pace][value={pace}]")
    page.keyboard.press("Escape")
    page.click("#more-terms summary")
    page.check(f"[name=to][value='{to}']")
    page.click("[data-stake=least]")
    page.click("#deal")
    return page
