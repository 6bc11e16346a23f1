// Between two deals: what the last did to the score, and that the next is coming.

import { element, find } from "../dom.js";
import { _, number, points } from "../language.js";
import { log } from "./commentary.js";
import { sound } from "./sound.js";
import { verdictOf, whyOf, winnersOfDeal } from "./verdict.js";
import { aboutSide, isYou, nameOfSide, sidesInOrder } from "./voice.js";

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
  const verdict = verdictOf(winnersOfDeal(view), voice);
  const words = () =>
    view.form.has_penalties
      ? [element("strong", "", penaltyOf(view, voice)), " ", ...penaltyLines(view, result, voice)]
      : [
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
  const sentences = {
    you: _("You score {value}", { value }),
    yours: _("Your side scores {value}", { value }),
    one: _("{name} scores {value}", { value }),
    two: _("{names} score {value}", { value }),
  };
  return aboutSide(sentences, voice, winner);
}

/**
 * @param {View} view
 * @param {Voice} voice
 */
function penaltyOf(view, voice) {
  if (!winnersOfDeal(view).length) return _("A tie: no penalties");
  if (!isYou(voice, voice.me)) return _("Penalties");
  const side = voice.sides[voice.me];
  const value = view.score[side] - view.score_before[side];
  return value ? _("Your penalty is {value}", { value }) : _("No penalty for you");
}

/**
 * @param {View} view
 * @param {Result} result
 * @param {Voice} voice
 */
function penaltyLines({ score, score_before }, result, voice) {
  const names = voice.sides.map(
    (_side, seat) => voice.named[seat] ?? (seat === voice.me ? _("You") : _("Opponent")),
  );
  return sidesInOrder(voice).map((side) => {
    const penalty = score[side] - score_before[side];
    const figure = element("b", "", penalty ? `+${number(penalty)}` : number(0));
    figure.dir = "ltr";
    const name = element("bdi", "", nameOfSide(voice, side, names));
    const said = element("span", "unseen-text", ", ", _("penalty"), " ");
    const taken = element("span", "", points(result.points[side]));
    return element("span", "penalty", name, " ", taken, said, figure, " ");
  });
}
