// The chosen game and its options. The page lists what each game offers, and each keeps its own.

import { checkRadios, findAll } from "./dom.js";
import { DEFAULT_GAME, isMatch } from "./terms.js";

/** @import {Rules} from "./types.js" */

const NUMBERS = ["seats", "to"];

/** @param {ParentNode} within */
export function choicesIn(within) {
  const radios = /** @type {HTMLInputElement[]} */ (findAll("[type=radio]:checked", within));
  return Object.fromEntries(radios.map(({ name, value }) => [name, value]));
}

/**
 * A link may name the game, its seats and the opponent. A challenge by name is to a game of two.
 * @param {HTMLElement} within
 */
export function chooseFromAddress(within) {
  const query = new URLSearchParams(location.search);
  checkRadios(within, { game: query.get("game") ?? "", opponent: query.get("opponent") ?? "" });
  const seats = query.has("invite") ? "2" : (query.get("seats") ?? "");
  checkRadios(within, { [`${choicesIn(within).game}.seats`]: seats });
}

/**
 * @param {HTMLElement} within
 * @returns {Partial<Rules>}
 */
export function chosenRules(within) {
  const name = choicesIn(within).game ?? DEFAULT_GAME;
  const options = findAll(`[data-for-game=${name}]`, within)
    .flatMap((part) => Object.entries(choicesIn(part)))
    .map(([field, value]) => {
      const option = field.replace(`${name}.`, "");
      return [option, NUMBERS.includes(option) ? Number(value) : value];
    });
  return { name, ...Object.fromEntries(options) };
}

/** @param {HTMLElement} within */
export function showOptions(within) {
  const rules = chosenRules(within);
  for (const part of findAll("[data-for-game]", within)) {
    part.hidden = part.dataset.forGame !== rules.name;
  }
  for (const part of findAll("[data-for-matches]", within)) part.hidden = !isMatch(rules);
  const isOfTwo = (rules.seats ?? 2) === 2;
  for (const part of findAll("[data-for-two]", within)) part.hidden = !isOfTwo;
  for (const part of findAll("[data-for-more]", within)) part.hidden = isOfTwo;
}
