// Keeps a page's daily puzzle and streak true: on a first visit, after a journey, and past midnight.

import { embedded, find, findAll } from "../dom.js";
import { tellUtcOffset } from "./day.js";

const DAY_MS = 24 * 60 * 60 * 1000;
const PAST_MIDNIGHT_MS = 5000; // the site's clock may be a little behind

async function redraw() {
  const query = new URLSearchParams(location.search);
  query.set("utc_offset", String(tellUtcOffset()));
  query.set("lang", document.documentElement.lang);
  const html = await fetch(`${location.pathname}?${query}`)
    .then((response) => (response.ok ? response.text() : null))
    .catch(() => null);
  if (!html) return; // what is on show stands until the network is back
  const fresh = new DOMParser().parseFromString(html, "text/html");
  for (const shown of findAll("[data-by-day]")) {
    const drawn = find(`#${shown.id}`, fresh);
    if (!shown.isEqualNode(drawn)) shown.replaceWith(drawn);
  }
}

function redrawAtMidnight() {
  const sinceMidnight = (Date.now() + tellUtcOffset() * 60_000) % DAY_MS;
  const wait = DAY_MS - sinceMidnight + PAST_MIDNIGHT_MS;
  setTimeout(() => redraw().then(redrawAtMidnight), wait);
}

if (embedded("utc-offset") !== tellUtcOffset()) redraw();
redrawAtMidnight();
// A phone stops the timers of a page that is out of sight.
document.addEventListener("visibilitychange", () => document.hidden || redraw());
addEventListener("online", redraw);
