// A control that stakes or ends a game is marked `data-commits`. It takes no tap until it has
// stood still and in sight for a moment, since an earlier one was aimed at what was there before.

import { findAll } from "./dom.js";

export const SETTLE_MS = 600; // longer than any double tap
const SLIGHT_SHIFT_PX = 12;
const FINGER_PX = 40;

/** Taps in quick succession, which are all aimed at whatever the first one hit. */
const burst = { lastMs: -Infinity, isRepeat: false, beganOnControl: false };
/** @type {{x: number, y: number} | null} where one of those taps skipped an animation */
let skippedAt = null;
/** @type {Map<HTMLElement, () => void>} */
const disarmers = new Map();

addEventListener(
  "click",
  (click) => {
    const { target, timeStamp, clientX: x, clientY: y } = click;
    burst.isRepeat = timeStamp - burst.lastMs < SETTLE_MS;
    burst.lastMs = timeStamp;
    const isOn = (/** @type {string} */ what) =>
      target instanceof Element && !!target.closest(what);
    if (!burst.isRepeat) {
      skippedAt = null;
      burst.beganOnControl = isOn("a, button");
    } else if (skippedAt && Math.hypot(x - skippedAt.x, y - skippedAt.y) < FINGER_PX) {
      if (!isOn("a, button, .pile")) return;
      click.preventDefault();
      click.stopPropagation();
    }
  },
  { capture: true },
);

/** Whether the tap that is being handled came right after another. */
export const isRepeatTap = () => burst.isRepeat;

/**
 * More taps at the same place were also meant to skip, so they press nothing that has come since.
 * @param {MouseEvent} click
 */
export function noteSkip({ clientX: x, clientY: y }) {
  skippedAt = { x, y };
}

/** @param {HTMLElement} control that has not moved, but has just come to mean something new */
export const unsettle = (control) => disarmers.get(control)?.();

/** @param {HTMLElement} control */
function guard(control) {
  let timer = 0;
  /** @type {number[]} */
  let settled = [];

  const disarm = () => {
    control.removeAttribute("data-armed");
    clearTimeout(timer);
    if (control.offsetWidth) timer = setTimeout(arm, SETTLE_MS);
  };
  disarmers.set(control, disarm);
  const arm = () => control.setAttribute("data-armed", "");

  const watcher = new ResizeObserver(() => {
    const { left, top, right, bottom } = control.getBoundingClientRect();
    const edges = [left + scrollX, top + scrollY, right + scrollX, bottom + scrollY];
    if (edges.every((edge, index) => Math.abs(edge - settled[index]) <= SLIGHT_SHIFT_PX)) return;
    settled = edges;
    disarm();
  });
  // It also moves when the panel that holds it grows or shrinks.
  for (const box of [control, control.closest(".panel, .result, .actions, dialog")]) {
    if (box) watcher.observe(box);
  }

  // A tap at its place that was meant for another control, such as one that covered it, may be
  // followed by more.
  /** @param {MouseEvent} click */
  const noteCoveredTap = ({ target, clientX: x, clientY: y }) => {
    const isJustEarly = !control.hasAttribute("data-armed") && !burst.beganOnControl;
    if (isJustEarly || control.contains(/** @type {Node} */ (target))) return;
    const { left, top, right, bottom } = control.getBoundingClientRect();
    const reach = SLIGHT_SHIFT_PX;
    if (x > left - reach && x < right + reach && y > top - reach && y < bottom + reach) disarm();
  };
  addEventListener("click", noteCoveredTap, { capture: true });
}

for (const control of findAll("[data-commits]")) guard(control);
