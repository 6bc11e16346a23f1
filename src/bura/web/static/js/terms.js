// What is played, in words: how long the game is, and any house rule.

import { _ } from "./language.js";

/** @import {Rules} from "./types.js" */

/** @param {Partial<Rules>} rules */
export const isMatch = ({ to = 1 }) => to > 1;

/** @param {Partial<Rules>} rules */
export function lengthOf({ to = 1, raises }) {
  if (to === 1) return _("One deal");
  return raises === "on" ? _("Match to {to}, with raises", { to }) : _("Match to {to}", { to });
}

/**
 * @param {Partial<Rules>} rules
 * @returns {string} empty for the usual rules
 */
export const houseRuleOf = ({ bura_wins }) =>
  bura_wins === "trick" ? _("Bura wins only the trick") : "";

/** @param {Partial<Rules>} rules */
export function houseRuleLine(rules) {
  const rule = houseRuleOf(rules);
  return rule && _("House rule: {rule}", { rule });
}

/** @param {string[]} parts of which some may be empty */
export const inOneLine = (...parts) => parts.filter(Boolean).join(" — ");
