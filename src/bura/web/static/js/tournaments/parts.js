// A tournament's standings, boards and podium, as elements.

import { element, find } from "../dom.js";
import { fill, hundredthsOf, number, rials } from "../language.js";
import { label } from "../person.js";

/** @import {Person} from "../types.js" */
/** @import {Board, Placed} from "./types.js" */

const PODIUM_PLACES = 3;
const MOST_ON_A_STEP = 4;
/** @type {Record<string, string[]>} */
const MARKS = {
  first: ["1", "0"],
  second: ["0", "1"],
  draw: ["½", "½"],
  first_by_forfeit: ["1", "0"],
  second_by_forfeit: ["0", "1"],
  neither: ["0", "0"],
  bye: ["1"],
  rest: ["0"],
};

/**
 * One of the words that the page holds for its scripts.
 * @param {string} key
 * @param {Record<string, string | number>} values
 */
export const word = (key, values = {}) =>
  fill(find(`[data-word=${key}]`).textContent ?? "", values);

/** @param {Person} person */
export const nameOf = (person) => label({ ...person, name: person.name ?? word("gone") });

/**
 * @param {string} href
 * @param {(Node | string)[]} children
 */
const link = (href, className = "", ...children) =>
  Object.assign(element("a", className, ...children), { href });

/**
 * @param {Placed} placed
 * @param {boolean} isYou
 * @param {boolean} hasBegun before that, it is only a list of names
 */
export function standingRow(placed, isYou, hasBegun) {
  const { name, place, score, buchholz, sonneborn_berger, state } = placed;
  const who = element(
    "td",
    "words",
    name ? link(`/players/${encodeURIComponent(name)}`, "", nameOf(placed)) : nameOf(placed),
  );
  if (state !== "active") who.append(element("small", "quiet", word(state)));
  if (hundredthsOf(placed.prize))
    who.append(element("small", "prize", rials(hundredthsOf(placed.prize))));
  const row = element("tr", isYou ? "is-you" : "", who);
  if (!hasBegun) return row;
  row.prepend(element("td", "", number(place)));
  const breaks = [buchholz, sonneborn_berger].map((each) => element("span", "", number(each)));
  row.append(
    element("td", "", element("b", "", number(score))),
    element("td", "quiet breaks", ...breaks),
  );
  return row;
}

/**
 * @param {Board} board
 * @param {string | null | undefined} you a name
 */
export function boardRow({ players, game, is_dealt, result }, you) {
  const marks = MARKS[result ?? ""] ?? [];
  const sides = players.flatMap((person, index) => {
    const mark = marks[index] ?? "";
    const className = mark === "1" ? "has-won" : "";
    const shown = /\d/.test(mark) ? number(Number(mark)) : mark;
    return [element("span", className, nameOf(person)), element("b", "", shown)];
  });
  const note = players.length === 1 ? (result ?? "") : result ? "forfeit" : "sitting";
  const onward = is_dealt
    ? link(`/games/${game}${result ? "/replay" : ""}`, "button", word(result ? "review" : "watch"))
    : element("small", "quiet", word(note));
  const isYours = you && players.some(({ name }) => name === you);
  return element("li", isYours ? "is-you" : "", element("div", "", ...sides), onward);
}

/** @param {Placed[]} standings */
export function podiumSteps(standings) {
  const top = standings.filter(
    ({ place, state }) => place <= PODIUM_PLACES && state !== "expelled",
  );
  return [...new Set(top.map(({ place }) => place))].map((place) => {
    const level = top.filter((each) => each.place === place);
    const names = level.slice(0, MOST_ON_A_STEP).map((each) => element("strong", "", nameOf(each)));
    if (level.length > MOST_ON_A_STEP) names.push(element("strong", "", "…"));
    const prize = hundredthsOf(level[level.length - 1].prize);
    const step = element("div", "", element("b", "", number(place)));
    if (prize) step.append(element("small", "", rials(prize)));
    return element("li", `place-${place}`, ...names, step);
  });
}
