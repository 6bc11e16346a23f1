// Actions, which the site sends as text such as "lead Qs Ks", in the page's language.

import { chips } from "../cards.js";
import { element } from "../dom.js";
import { _, weave } from "../language.js";
import { nextValue } from "../table/raises.js";

/** @import {Bidding} from "../types.js" */

/** @param {string} action */
export const cardsOf = (action) => action.split(" ").slice(1);

/**
 * @param {string} action
 * @param {Bidding} [bidding] just before it, to say what a raise offers
 */
export function actionLabel(action, bidding) {
  /** @type {Record<string, string>} */
  const phrases = {
    lead: _("Lead {cards}"),
    beat: _("Beat with {cards}"),
    discard: _("Discard {cards}"),
    molodka: _("Molodka"),
    claim: _("Claim"),
    pass: _("Pass"),
    raise: bidding ? _("Raise to {value}", { value: nextValue(bidding) }) : _("Raise"),
    accept: _("Accept"),
    fold: _("Fold"),
  };
  const phrase = phrases[action.split(" ")[0]];
  return element("span", "action", ...weave(phrase, { cards: chips(cardsOf(action)) }));
}
