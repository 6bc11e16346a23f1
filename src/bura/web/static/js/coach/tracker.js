// The whole pack, with the cards that the player has seen set apart from the rest.

import { chips, pointsOf, suitOf } from "../cards.js";
import { element } from "../dom.js";
import { _, ngettext, points } from "../language.js";

/** @import {View} from "../types.js" */

/** @type {Record<string, string>} a card in any other place is in play */
const KINDS = { unseen: "unseen", partner_hand: "partners", my_pile: "gone", their_pile: "gone" };

/** @param {string} place */
const kindOf = (place) => KINDS[place] ?? "near";

/**
 * @param {Record<string, string>} places every card's, in the pack's order
 * @param {View} view
 */
export function tracker(places, view) {
  const cards = Object.keys(places);
  const isPartnersKnown = cards.some((card) => kindOf(places[card]) === "partners");
  /** @type {Record<string, string>} */
  const names = {
    unseen: _("Unseen"),
    near: _("In play"),
    ...(isPartnersKnown ? { partners: _("Partner's") } : {}),
    gone: _("Taken"),
  };
  const cells = cards.map((card) => {
    const kind = kindOf(places[card]);
    const said = element("span", "unseen-text", `: ${names[kind]}`);
    return element("li", `is-${kind}`, chips([card]), said);
  });
  const grid = element("ul", "", ...cells);
  grid.style.setProperty("--ranks", String(cards.length / new Set(cards.map(suitOf)).size));
  const keys = Object.entries(names).map(([kind, name]) => element("span", `is-${kind}`, name));
  const legend = element("p", "tracker-keys", ...keys);
  legend.setAttribute("aria-hidden", "true");
  const unseen = cards.filter((card) => places[card] === "unseen");
  const title = ngettext("{count} card is unseen", "{count} cards are unseen", unseen.length);
  const note = element("p", "quiet tracker-note", unseen.length ? summaryOf(unseen, view) : "");
  return element("div", "tracker", element("h3", "", title), grid, legend, note);
}

/**
 * @param {string[]} unseen
 * @param {View} view
 */
function summaryOf(unseen, { trump_card, face_down }) {
  const trumps = unseen.filter((card) => suitOf(card) === suitOf(trump_card)).length;
  const values = {
    points: points(unseen.reduce((sum, card) => sum + pointsOf(card), 0)),
    trumps: ngettext("{count} trump", "{count} trumps", trumps),
  };
  return face_down.some(Boolean)
    ? _("Unseen: {points} and {trumps}. Some of those cards may lie face down in a pile.", values)
    : _("Unseen: {points} and {trumps}, all still to be taken.", values);
}
