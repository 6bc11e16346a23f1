// A match's score and the deal's worth, which are always in sight.

import { find, findAll } from "../dom.js";
import { _, number } from "../language.js";
import { isMatch } from "../terms.js";
import { nameOfSide, sidesInOrder } from "./voice.js";

/** @import {View} from "../types.js" */
/** @import {Scene} from "./scene.js" */

const RANKS = ["my", "their", "third"];

/**
 * @param {View} view
 * @param {Scene} scene
 * @param {string[]} names by seat
 */
export function setUpScoreboard({ rules, form, deal_number, is_crawford }, scene, names) {
  const [sides, to] = [sidesInOrder(scene), rules.to ?? 1];
  find("#table").classList.toggle("has-match", isMatch(rules));
  find("#table").classList.toggle("has-raises", rules.raises === "on");
  find("#scoreboard").hidden = !isMatch(rules);
  find("#scoreboard").classList.toggle("of-penalties", form.has_penalties);
  find("#deal-number").textContent = _("Deal {number}", { number: deal_number });
  find("#match-length").textContent = form.has_penalties
    ? _("Penalties to {to}", { to })
    : _("First to {to}", { to });
  for (const part of findAll("#third-name, #third-score")) part.hidden = sides.length < 3;
  for (const [rank, side] of sides.entries()) {
    find(`#${RANKS[rank]}-name`).textContent = nameOfSide(scene, side, names);
  }
  find("#crawford").hidden = !is_crawford;
}

/**
 * @param {Scene} scene
 * @param {View} view
 */
export function showScore(scene, { score, score_before, form }) {
  const { value, offered, isScored } = scene;
  for (const [rank, side] of sidesInOrder(scene).entries()) {
    const [figure, shown] = [
      find(`#${RANKS[rank]}-score`),
      (isScored ? score : score_before)[side],
    ];
    figure.textContent = number(shown);
    figure.classList.toggle("has-risen", shown > score_before[side]);
  }
  const worth = find("#worth");
  const doubled = value > 1 ? _("Doubled") : "";
  worth.textContent = form.has_penalties ? doubled : _("Worth {value}", { value });
  worth.classList.toggle("is-raised", value > 1);
  find("#offered").textContent = offered ? _("Raise to {value}?", { value: offered }) : "";
}
