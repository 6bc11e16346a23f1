// Cards as pictures and as words.

import { element, picture } from "./dom.js";
import { FACTS } from "./facts.js";
import { _, listOf, number } from "./language.js";

export const UNSEEN = "??";

/** @param {string} card */
export const suitOf = (card) => card.charAt(1);

/** @param {string | null} card */
export const pointsOf = (card) => FACTS.points[card?.charAt(0) ?? ""] ?? 0;

/** @param {string} card */
export const rankOf = (card) => FACTS.ranks.indexOf(card.charAt(0));

/** @param {string | null} card the back, for a card that is not known */
export function face(card) {
  const className = card ? `face front suit-${suitOf(card)}` : "face back";
  return picture(`cards.svg#${card ?? "back"}`, className, "0 0 100 140");
}

/** @param {string} suit */
export const pip = (suit) => picture(`cards.svg#suit-${suit}`, `pip suit-${suit}`, "0 0 100 100");

/**
 * Cards in a sentence: small labels for the eye, and their names for a screen reader.
 * @param {string[]} cards
 */
export function chips(cards) {
  const labels = cards.map((card) =>
    element("span", `chip suit-${suitOf(card)}`, index(card), pip(suitOf(card))),
  );
  const seen = element("bdi", "", ...labels);
  seen.dir = "ltr";
  seen.setAttribute("aria-hidden", "true");
  return element("span", "", seen, element("span", "unseen-text", names(cards)));
}

/** @param {string[]} cards */
export const names = (cards) => listOf(cards.map(name));

/** @param {string} card */
export function name(card) {
  const courts = { J: _("jack"), Q: _("queen"), K: _("king"), A: _("ace") };
  const rank = /** @type {Record<string, string>} */ (courts)[card.charAt(0)];
  const values = { rank: rank ?? number(Number(index(card))) };
  const bySuit = {
    c: _("{rank} of clubs", values),
    d: _("{rank} of diamonds", values),
    h: _("{rank} of hearts", values),
    s: _("{rank} of spades", values),
  };
  return /** @type {Record<string, string>} */ (bySuit)[suitOf(card)] ?? card;
}

/** @param {string} card */
const index = (card) => card.charAt(0).replace("T", "10");
