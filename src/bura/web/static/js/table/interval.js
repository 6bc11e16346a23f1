// Between two deals: who won the last, and that the next is coming.

import { element, find } from "../dom.js";
import { _ } from "../language.js";
import { log } from "./commentary.js";
import { sound } from "./sound.js";
import { verdictOf, whyOf } from "./verdict.js";
import { about, isYou } from "./voice.js";

/** @import {Result, View} from "../types.js" */
/** @import {Voice} from "./voice.js" */

/**
 * @param {View} view
 * @param {Result} result
 * @param {Voice} voice
 */
export function showInterval(view, result, voice) {
  const panel = find("#interval");
  if (!panel.hidden) return;
  const verdict = verdictOf(result, voice);
  const words = () => [
    element("strong", "", ...titleOf(view, result, voice)),
    " ",
    element("span", "", ...whyOf(view, result, voice)),
  ];
  panel.dataset.verdict = verdict;
  find("#interval-words").replaceChildren(...words());
  panel.hidden = false;
  log(words(), "ends-deal");
  sound(verdict === "won" ? "alert" : "phrase");
}

export function hideInterval() {
  find("#interval").hidden = true;
}

/**
 * @param {View} view
 * @param {Result} result
 * @param {Voice} voice
 */
function titleOf({ value }, { winner }, voice) {
  if (winner === null) return [_("Nobody scores")];
  const title = isYou(voice, winner)
    ? _("You score {value}", { value })
    : _("{name} scores {value}", { value });
  return about(title, voice, winner);
}
