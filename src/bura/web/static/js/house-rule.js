// The name of a house rule, for wherever one is in force.

import { _ } from "./language.js";

/**
 * @param {{bura_wins: string}} rules
 * @returns {string} empty for the usual rules
 */
export const houseRuleOf = ({ bura_wins }) =>
  bura_wins === "trick" ? _("Bura wins only the trick") : "";

/** @param {{bura_wins: string}} rules */
export function houseRuleLine(rules) {
  const rule = houseRuleOf(rules);
  return rule && _("House rule: {rule}", { rule });
}
