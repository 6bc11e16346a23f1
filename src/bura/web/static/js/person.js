// A person's name, kept apart from the text around it, and never anything but text.

import { element } from "./dom.js";
import { _, number, weave } from "./language.js";

/** @import {Person} from "./types.js" */

/** @param {Person} person */
export const nameOf = ({ name, is_bot }) => name ?? (is_bot ? _("Computer") : _("A guest"));

/**
 * Names that tell a table's seats apart. Those who have none of their own share a word, such as a
 * computer's level: a partner is then called that, and the rest are numbered.
 * @param {{name: string | null, word: string}[]} sitters by seat
 * @param {number | null} me
 * @param {number[]} sides by seat
 */
export function seatNames(sitters, me, sides) {
  const words = sitters.map(({ name, word }, seat) => {
    if (seat === me) return _("You");
    return name ?? (me !== null && sides[seat] === sides[me] ? _("Partner") : word);
  });
  return words.map((word, seat) => {
    const alike = [...words.keys()].filter((each) => words[each] === word);
    return alike.length > 1 ? `${word} ${number(alike.indexOf(seat) + 1)}` : word;
  });
}

/** @param {Person} person */
export const marksOf = ({ name, is_bot }) =>
  name && is_bot ? [element("span", "badge", _("Bot"))] : [];

/** @param {Person} person */
export const label = (person) =>
  element("span", "", element("bdi", "", nameOf(person)), ...marksOf(person));

/**
 * @param {string} sentence translated, with a place for {name}
 * @param {Person} person
 */
export const naming = (sentence, person) => weave(sentence, { name: label(person) });
