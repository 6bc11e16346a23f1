// A game or an offer in the inbox, in words.

import { _, hundredthsOf, rials } from "../language.js";
import { naming } from "../person.js";
import { houseRuleOf, inOneLine, isMatch, lengthOf } from "../terms.js";

/** @import {Item, Person} from "../types.js" */
/** @import {Ending} from "./endings.js" */

/** @param {Person} person */
const midSentence = (person) => ({ ...person, name: person.name ?? _("a guest") });

/** @param {Item} item */
export function headlineOf({ status, role, opponent, rematch_of, is_your_turn, version }) {
  if (!opponent || (status === "open" && role === "creator")) return [_("Your offer is open")];
  if (role === "invited") {
    return naming(rematch_of ? _("{name} offers a rematch") : _("{name} challenges you"), opponent);
  }
  if (is_your_turn) return naming(_("Your turn against {name}"), midSentence(opponent));
  const sentence = version > 1 ? _("Your game with {name}") : _("Your game with {name} has begun");
  return naming(sentence, midSentence(opponent));
}

/** @param {Ending} ending */
export function endOf({ status, seat, outcome }) {
  if (status === "cancelled") {
    return outcome?.reason === "declined"
      ? _("Your offer was declined")
      : _("Your offer has lapsed");
  }
  if (outcome?.winner === null) return _("Your game ended in a draw");
  if (outcome?.winner === seat) return _("You won your game");
  return outcome?.reason === "timeout" ? _("You lost your game on time") : _("You lost your game");
}

/** @param {Pick<Item, "stake" | "rules">} item */
export const termsOf = ({ stake, rules }) =>
  inOneLine(rials(hundredthsOf(stake)), isMatch(rules) ? lengthOf(rules) : "", houseRuleOf(rules));

/**
 * How much it needs the player. From 3 up, their stake is on the clock.
 * @param {Item} item
 */
export function urgencyOf({ status, role, has_clock, is_your_turn }) {
  if (status === "playing" && has_clock) return is_your_turn ? 4 : 3;
  if (role === "invited") return 2;
  return is_your_turn ? 1 : 0;
}

/** @param {Item[]} items */
export const mostUrgentFirst = (items) => [...items].sort((a, b) => urgencyOf(b) - urgencyOf(a));
