// What is played, in words: the game, its seats, how long it is, and any house rule.

import { _, hundredthsOf, rials } from "./language.js";

/** @import {Rules} from "./types.js" */

export const DEFAULT_GAME = "standard";

/** @param {Partial<Rules>} rules */
export const isMatch = ({ to = 1 }) => to > 1;

/** @param {Partial<Rules>} rules */
export function gameNameOf({ name = DEFAULT_GAME }) {
  /** @type {Record<string, string>} */
  const names = {
    standard: _("Bura"),
    georgian3: _("Georgian three"),
    georgian5: _("Georgian five"),
    burkozel: _("Burkozel"),
  };
  return names[name] ?? name;
}

/**
 * @param {Partial<Rules>} rules
 * @returns {string} empty for the default game, which goes without saying
 */
export function gameOf(rules) {
  if ((rules.name ?? DEFAULT_GAME) === DEFAULT_GAME) return "";
  const seating = { 3: _("Three players"), 4: _("Two against two") }[rules.seats ?? 2] ?? "";
  return inOneLine(gameNameOf(rules), seating);
}

/** @param {Partial<Rules>} rules */
export function lengthOf({ to = 1, raises }) {
  if (to === 1) return _("One deal");
  return raises === "on" ? _("Match to {to}, with raises", { to }) : _("Match to {to}", { to });
}

/**
 * @param {Partial<Rules>} rules
 * @returns {string} empty for the usual rules
 */
export function houseRuleOf({ bura_wins, discards }) {
  if (bura_wins === "trick") return _("Bura wins only the trick");
  return discards === "open" ? _("Open discards") : "";
}

/** @param {Partial<Rules>} rules */
export function houseRuleLine(rules) {
  const rule = houseRuleOf(rules);
  return rule && _("House rule: {rule}", { rule });
}

/**
 * @param {Partial<Rules>} rules
 * @returns {string} all that differs from one deal of the default game
 */
export const describe = (rules) =>
  inOneLine(gameOf(rules), isMatch(rules) ? lengthOf(rules) : "", houseRuleOf(rules));

/** @param {string} stake which only a tournament's games lack */
export const stakeOf = (stake) =>
  hundredthsOf(stake) ? rials(hundredthsOf(stake)) : _("Tournament");

/** @param {string[]} parts of which some may be empty */
export const inOneLine = (...parts) => parts.filter(Boolean).join(" — ");
