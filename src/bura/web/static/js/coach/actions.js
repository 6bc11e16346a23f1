// Actions, which the site sends as text such as "lead Qs Ks", in the page's language.

import { chips } from "../cards.js";
import { element } from "../dom.js";
import { _, weave } from "../language.js";

/** @param {string} action */
export const cardsOf = (action) => action.split(" ").slice(1);

/** @param {string} action */
export function actionLabel(action) {
  /** @type {Record<string, string>} */
  const phrases = {
    lead: _("Lead {cards}"),
    beat: _("Beat with {cards}"),
    discard: _("Discard {cards}"),
    molodka: _("Molodka"),
    claim: _("Claim"),
    pass: _("Pass"),
    raise: _("Raise"),
    accept: _("Accept"),
    fold: _("Fold"),
  };
  const phrase = phrases[action.split(" ")[0]];
  return element("span", "action", ...weave(phrase, { cards: chips(cardsOf(action)) }));
}
