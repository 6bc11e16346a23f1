// Messages, numbers and amounts in the page's language.

import { embedded } from "./dom.js";

const LANGUAGE = document.documentElement.lang;

/** @type {Record<string, string | string[]>} */
const MESSAGES = embedded("messages");
/** @type {Record<string, number>} where each plural category's form stands in a translation */
const PLURAL_FORMS = embedded("plural-forms");

const numbers = new Intl.NumberFormat(LANGUAGE, { maximumFractionDigits: 3 });
const withHundredths = new Intl.NumberFormat(LANGUAGE, { minimumFractionDigits: 2 });
const plurals = new Intl.PluralRules(LANGUAGE);

/** @typedef {Record<string, string | number>} Values */

/** @param {typeof MESSAGES} more the translations of a script that is loaded later */
export const addMessages = (more) => Object.assign(MESSAGES, more);

/** @param {number} value */
export const number = (value) => numbers.format(value);

/**
 * @param {string} message
 * @param {Values} values
 */
export function _(message, values = {}) {
  return fill(String(MESSAGES[message] ?? message), values);
}

/**
 * @param {string} one
 * @param {string} many
 * @param {number} count
 * @param {Values} values
 */
export function ngettext(one, many, count, values = {}) {
  const forms = MESSAGES[one] ?? [one, many];
  const form = forms[PLURAL_FORMS[plurals.select(count)]];
  return fill(form ?? many, { count, ...values });
}

/**
 * A translated sentence with elements at the places that are still open in it.
 * @param {string} sentence
 * @param {Record<string, Node>} nodes
 * @returns {(Node | string)[]}
 */
export function weave(sentence, nodes) {
  return sentence.split(/\{(\w+)\}/).map((part, index) => (index % 2 ? (nodes[part] ?? "") : part));
}

/**
 * The API's "4300.00" as a whole number.
 * @param {string} amount
 */
export const hundredthsOf = (amount) => Number(amount.replace(".", ""));

/** @param {number} hundredths */
export function figure(hundredths) {
  return (hundredths % 100 ? withHundredths : numbers).format(hundredths / 100);
}

/** @param {number} hundredths */
export function rials(hundredths) {
  const values = { count: figure(hundredths) };
  return ngettext("{count} rial", "{count} rials", hundredths / 100, values);
}

/** @param {number} hundredths */
export const tomans = (hundredths) =>
  ngettext("{count} toman", "{count} tomans", hundredths / 1000);

/** @param {number} count */
export const points = (count) => ngettext("{count} point", "{count} points", count);

/**
 * In Persian this is a Jalali date.
 * @param {Date} moment
 */
export function dateAndTime(moment) {
  return moment.toLocaleString(LANGUAGE === "en" ? "en-GB" : LANGUAGE, {
    dateStyle: "medium",
    timeStyle: "short",
  });
}

/** @param {number} milliseconds rounded up, so that a clock shows 0:00 only when it has run out */
export function minutesAndSeconds(milliseconds) {
  const seconds = Math.ceil(milliseconds / 1000);
  return `${number(Math.floor(seconds / 60))}:${number(seconds % 60).padStart(2, number(0))}`;
}

/** @param {string[]} items */
export const listOf = (items) => new Intl.ListFormat(LANGUAGE).format(items);

/**
 * @param {string} text
 * @param {Values} values
 */
export function fill(text, values) {
  return text.replace(/\{(\w+)\}/g, (place, name) => {
    const value = values[name] ?? place;
    return typeof value === "number" ? number(value) : value;
  });
}
