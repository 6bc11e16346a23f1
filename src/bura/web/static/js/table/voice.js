// Whom a sentence is about: you, your opponent, or somebody whom you watch.

import { element } from "../dom.js";
import { _, weave } from "../language.js";

/** @typedef {{me: number, named: (string | null)[]}} Voice */

/**
 * @param {Voice} voice
 * @param {number} seat
 */
export const isYou = ({ me, named }, seat) => seat === me && !named[seat];

/**
 * A translated sentence with that seat's player in place of {name}.
 * @param {string} sentence
 * @param {Voice} voice
 * @param {number} seat
 * @param {Record<string, Node>} nodes for its other places
 */
export function about(sentence, { named }, seat, nodes = {}) {
  const name = element("bdi", "", named[seat] ?? _("Your opponent"));
  return weave(sentence, { name, ...nodes });
}
