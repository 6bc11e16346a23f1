// The coach's computed facts as sentences. They name no player, so they serve for either seat.

import { chips } from "../cards.js";
import { element } from "../dom.js";
import { _, ngettext, points, weave } from "../language.js";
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
  switch (code) {
    case "claim_sure":
      return _("With {points} for certain, the claim cannot fail.", values);
    case "claim_impossible":
      return _("The pile holds {most} at the most, so the claim must fail.", values);
    case "claim_odds":
      return ngettext(
        "With {points} for certain and {count} card unseen, the claim is true {true} of the time. Playing on wins {play_on}.",
        "With {points} for certain and {count} cards unseen, the claim is true {true} of the time. Playing on wins {play_on}.",
        numbers.face_down,
        values,
      );
    case "lead_risk":
      if (!numbers.points)
        return _("It risks no points, and {beaten} of possible hands can beat it.", values);
      return _("It puts {points} at risk, and {beaten} of possible hands can beat it.", values);
    case "lead_safe":
      return _("No possible hand can beat it.");
    case "takes":
      return _("It takes {points}, making {total}.", values);
    case "takes_enough":
      return _("It takes {points}, making {total}: enough to claim.", values);
    case "gives":
      return _("It gives the leader {points}, making at least {total}.", values);
    case "gives_enough":
      return _("It gives the leader {points}, making at least {total}: enough to claim.", values);
    case "molodka":
      return _("It sends {returned} back and leads {cards}.");
    case "spends_trumps":
      return _("It spends trumps: {cards}.");
    case "keeps_trumps":
      return _("It keeps {cards}, and the next card makes Bura {bura} of the time.", values);
    case "keeps_aces":
      return _("It keeps {cards}, and the next card makes Moscow {moscow} of the time.", values);
    case "keeps_suit":
      return _("It keeps {cards} to lead together.");
    case "pass_draws":
      return _("It ends the game in a draw.");
    default:
      return "";
  }
}
