// A person's name, kept apart from the text around it, and never anything but text.

import { element } from "./dom.js";
import { _, weave } from "./language.js";

/** @import {Person} from "./types.js" */

/** @param {Person} person */
export const nameOf = ({ name }) => name ?? _("A guest");

/** @param {Person} person */
export const marksOf = ({ is_bot }) => (is_bot ? [element("span", "badge", _("Bot"))] : []);

/** @param {Person} person */
export const label = (person) =>
  element("span", "", element("bdi", "", nameOf(person)), ...marksOf(person));

/**
 * @param {string} sentence translated, with a place for {name}
 * @param {Person} person
 */
export const naming = (sentence, person) => weave(sentence, { name: label(person) });
