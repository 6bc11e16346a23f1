// The coach's computed facts as sentences. The site sends each code's, in the page's language.

import { chips } from "../cards.js";
import { element } from "../dom.js";
import { _, points, _ as translate, weave } from "../language.js";
import { percent } from "./words.js";

/** @import {Choice, Fact} from "./types.js" */

/**
 * @param {Choice} choice
 * @param {number} decimals of a chance to win the match
 */
export function explanation({ facts }, decimals) {
  const outcomes = facts.filter(({ chances }) => "match_no_raise" in chances);
  const rest = facts.filter((fact) => !outcomes.includes(fact));
  return element(
    "p",
    "why",
    ...outcomes.map((fact) => sideBySide(fact, decimals)),
    ...rest.flatMap((fact) => [...sentenceOf(fact, decimals), " "]),
  );
}

/**
 * A raise's outcomes are easier to compare than to read. A screen reader gets the sentence.
 * @param {Fact} fact
 * @param {number} decimals
 */
function sideBySide(fact, decimals) {
  const names = {
    match_no_raise: _("No raise"),
    match_accepted: _("If accepted"),
    match_folded: _("If they fold"),
  };
  const cells = Object.entries(names)
    .filter(([key]) => key in fact.chances)
    .map(([key, name]) =>
      element("span", "", element("b", "", percent(fact.chances[key], decimals)), name),
    );
  const figures = element("span", "outcomes", ...cells);
  figures.setAttribute("aria-hidden", "true");
  const sentence = element("span", "unseen-text", ...sentenceOf(fact, decimals), " ");
  return element("span", "", figures, sentence);
}

/**
 * @param {Fact} fact
 * @param {number} decimals
 */
function sentenceOf(fact, decimals) {
  const cards = Object.entries(fact.cards).map(([name, named]) => [name, chips(named)]);
  return weave(wordsOf(fact, decimals), Object.fromEntries(cards));
}

/**
 * @param {Fact} fact
 * @param {number} decimals
 */
function wordsOf({ code, numbers, chances }, decimals) {
  const figures = Object.entries(chances).map(([name, chance]) => [
    name,
    percent(chance, name.startsWith("match") ? decimals : 0),
  ]);
  const values = {
    ...numbers,
    ...Object.fromEntries(figures),
    points: points(numbers.points ?? 0),
  };
  return translate(`fact ${code}`, values);
}
