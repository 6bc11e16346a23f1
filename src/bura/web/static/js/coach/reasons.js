// The coach's computed facts as sentences. The site sends each code's, in the page's language.

import { chips } from "../cards.js";
import { element } from "../dom.js";
import { points, _ as translate, weave } from "../language.js";
import { percent } from "./words.js";

/** @import {Choice, Fact} from "./types.js" */

/** @param {Choice} choice */
export function explanation({ facts }) {
  return element("p", "why", ...facts.flatMap((fact) => [...sentenceOf(fact), " "]));
}

/** @param {Fact} fact */
function sentenceOf(fact) {
  const cards = Object.entries(fact.cards).map(([name, named]) => [name, chips(named)]);
  return weave(wordsOf(fact), Object.fromEntries(cards));
}

/** @param {Fact} fact */
function wordsOf({ code, numbers, chances }) {
  const values = {
    ...numbers,
    ...Object.fromEntries(Object.entries(chances).map(([name, it]) => [name, percent(it)])),
    points: points(numbers.points ?? 0),
  };
  return translate(`fact ${code}`, values);
}
