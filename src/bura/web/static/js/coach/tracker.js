// The whole pack, with the cards that the player has seen set apart from the rest.

import { chips } from "../cards.js";
import { element } from "../dom.js";
import { _, ngettext } from "../language.js";

/** @param {Record<string, string>} places every card's, in the pack's order */
export function tracker(places) {
  const kinds = { unseen: _("Unseen"), near: _("In play"), gone: _("Taken") };
  /** @type {(place: string) => keyof typeof kinds} */
  const kindOf = (place) => (place === "unseen" ? place : place.endsWith("pile") ? "gone" : "near");
  const cells = Object.entries(places).map(([card, place]) => {
    const said = element("span", "unseen-text", `: ${kinds[kindOf(place)]}`);
    return element("li", `is-${kindOf(place)}`, chips([card]), said);
  });
  const keys = Object.entries(kinds).map(([kind, name]) => element("span", `is-${kind}`, name));
  const legend = element("p", "tracker-keys", ...keys);
  legend.setAttribute("aria-hidden", "true");
  const unseen = Object.values(places).filter((place) => place === "unseen").length;
  const title = ngettext("{count} card is unseen", "{count} cards are unseen", unseen);
  return element("div", "tracker", element("h3", "", title), element("ul", "", ...cells), legend);
}
