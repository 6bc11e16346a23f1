// Playing by keyboard. Keys go by position, so Persian and Russian layouts work too.

import { find } from "../dom.js";

/** @import {Controls} from "./controls.js" */
/** @import {Hand} from "./hand.js" */

/** @type {Record<string, string>} */
const KINDS = {
  KeyB: "beat",
  KeyD: "discard",
  KeyC: "claim",
  KeyM: "molodka",
  KeyP: "pass",
  KeyR: "raise",
  KeyA: "accept",
  KeyF: "fold",
};

/**
 * @param {Hand} hand
 * @param {Controls} controls
 * @param {() => void} skip
 */
export function listenToKeys(hand, controls, skip) {
  document.addEventListener("keydown", (event) => {
    find("#hand").classList.add("by-keys");
    const isElsewhere = find("#table").hidden || document.querySelector("dialog[open]");
    if (isElsewhere || event.ctrlKey || event.metaKey || event.altKey) return;
    const command = event.key === "Escape" ? skip : commandOf(event, hand, controls);
    if (!command) return;
    event.preventDefault();
    if (!event.repeat) command();
  });
}

/**
 * @param {KeyboardEvent} event
 * @param {Hand} hand
 * @param {Controls} controls
 * @returns {(() => void) | undefined}
 */
function commandOf({ code, key, target }, hand, controls) {
  const digit = /^(?:Digit|Numpad)([1-9])$/.exec(code);
  if (digit) return () => hand.toggle(hand.cards[Number(digit[1]) - 1]);
  if (code in KINDS) return () => controls.press(KINDS[code]);
  if (code === "KeyL") return () => find("#show-last-trick").click();
  if (key === "ArrowLeft") return () => hand.moveFocus(-1);
  if (key === "ArrowRight") return () => hand.moveFocus(1);
  const isOnOtherControl =
    !hand.focused && target instanceof Element && target.closest("a, button");
  if (key === "Enter" && hand.chosen.size && !isOnOtherControl) return () => controls.pressMain();
  return undefined;
}
