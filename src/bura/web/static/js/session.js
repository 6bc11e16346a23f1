// Whom this page stands for. Once that is not who is at this browser, the page is drawn again.

import { recall, remember } from "./storage.js";

const root = document.documentElement;

/** An id, or "" for nobody. It is undefined if the site could not tell. */
let current = root.dataset.player;
let isPinned = false;

export const playerId = () => current;

/** @param {string} id of whoever the site, or another tab, says is at this browser */
export function meet(id) {
  if (id === current || isPinned) return;
  if (current) redraw();
  else {
    current = id;
    remember("player", id);
    dispatchEvent(new Event("player"));
  }
}

export function redraw() {
  if (isPinned) return;
  isPinned = true;
  root.hidden = true;
  location.reload();
}

/**
 * A page that changes the player itself must stay, or a code that is shown once would be lost.
 * @param {boolean} isStaying
 */
export function pin(isStaying) {
  isPinned = isStaying;
}

const compare = () => current === undefined || meet(recall("player", current));

// Back and Forward may show a kept copy of a page, though the site forbids keeping one.
const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);
if (navigation?.type === "back_forward") compare();
else if (current !== undefined) remember("player", current);
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  if (isPinned) {
    pin(false);
    redraw();
  } else compare();
});
addEventListener("storage", ({ key }) => key === "bura.player" && compare());
document.addEventListener("visibilitychange", () => document.hidden || compare());
root.setAttribute("data-watches-session", ""); // half-loaded.js stands in until now
