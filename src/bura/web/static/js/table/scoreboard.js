// A match's score and the deal's worth, which are always in sight.

import { find } from "../dom.js";
import { _, number } from "../language.js";
import { isMatch } from "../terms.js";

/** @import {View} from "../types.js" */
/** @import {Scene} from "./scene.js" */

/**
 * @param {View} view
 * @param {string[]} names by seat
 */
export function setUpScoreboard({ rules, seat, deal_number, is_crawford }, names) {
  find("#table").classList.toggle("has-match", isMatch(rules));
  find("#table").classList.toggle("has-raises", rules.raises === "on");
  find("#scoreboard").hidden = !isMatch(rules);
  find("#deal-number").textContent = _("Deal {number}", { number: deal_number });
  find("#match-length").textContent = _("First to {to}", { to: rules.to ?? 1 });
  find("#my-name").textContent = names[seat];
  find("#their-name").textContent = names[1 - seat];
  find("#crawford").hidden = !is_crawford;
}

/**
 * @param {Scene} scene
 * @param {View} view
 */
export function showScore({ me, value, offered, isScored }, { score, score_before }) {
  for (const [id, side] of Object.entries({ "#my-score": me, "#their-score": 1 - me })) {
    const shown = (isScored ? score : score_before)[side];
    find(id).textContent = number(shown);
    find(id).classList.toggle("has-risen", shown > score_before[side]);
  }
  const worth = find("#worth");
  worth.textContent = _("Worth {value}", { value });
  worth.classList.toggle("is-raised", value > 1);
  find("#offered").textContent = offered ? _("Raise to {value}?", { value: offered }) : "";
}
