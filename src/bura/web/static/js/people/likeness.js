// How near two sets of terms are. One step is about as much as a stake of twice the size.

import { hundredthsOf } from "../language.js";
import { DEFAULT_GAME, houseRuleOf, isMatch } from "../terms.js";

/** @import {Game, Rules} from "../types.js" */

/** @param {Partial<Rules>} rules */
const hasRaises = (rules) => isMatch(rules) && rules.raises === "on";

/**
 * @param {Partial<Rules>} a
 * @param {Partial<Rules>} b
 * @returns {number} 0 only for the same rules
 */
export function difference(a, b) {
  /** @type {[number, unknown, unknown][]} */
  const steps = [
    [3, a.name ?? DEFAULT_GAME, b.name ?? DEFAULT_GAME],
    [1, a.seats ?? 2, b.seats ?? 2],
    [0.5, isMatch(a), isMatch(b)],
    [0.5, a.to ?? 1, b.to ?? 1],
    [0.25, hasRaises(a), hasRaises(b)],
    [0.25, houseRuleOf(a), houseRuleOf(b)],
  ];
  return steps.reduce((sum, [weight, ours, theirs]) => sum + (ours === theirs ? 0 : weight), 0);
}

/**
 * @param {Pick<Game, "stake" | "rules">} a
 * @param {Pick<Game, "stake" | "rules">} b
 */
export const distance = (a, b) =>
  Math.abs(Math.log2(hundredthsOf(a.stake) / hundredthsOf(b.stake))) + difference(a.rules, b.rules);
