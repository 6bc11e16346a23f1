// A control that stakes or ends a game is marked `data-commits`. It takes no tap until it has
// stood still and in sight for a moment, since an earlier one was aimed at what was there before.

import { findAll } from "./dom.js";

export const SETTLE_MS = 600; // longer than any double tap
const SLIGHT_SHIFT_PX = 12;

/** Taps in quick succession, which are all aimed at whatever the first one hit. */
const burst = { lastMs: -Infinity, isRepeat: false, beganOnControl: false };

addEventListener(
  "click",
  ({ target, timeStamp }) => {
    burst.isRepeat = timeStamp - burst.lastMs < SETTLE_MS;
    burst.lastMs = timeStamp;
    if (burst.isRepeat) return;
    burst.beganOnControl = target instanceof Element && target.closest("a, button") !== null;
  },
  { capture: true },
);

/** Whether the tap that is being handled came right after another. */
export const isRepeatTap = () => burst.isRepeat;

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
