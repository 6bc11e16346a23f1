// A game or an offer in the inbox, in words.

import { _, ngettext } from "../language.js";
import { naming } from "../person.js";
import { describe, inOneLine, stakeOf } from "../terms.js";

/** @import {Item, Person} from "../types.js" */
/** @import {Ending} from "./endings.js" */

/** @param {Person} person */
const midSentence = (person) => ({ ...person, name: person.name ?? _("a guest") });

/** @param {Item} item */
export function headlineOf(item) {
  const { status, role, opponent, rematch_of, is_your_turn, has_just_begun } = item;
  if (item.tournament && opponent && status === "open") {
    const sentence =
      role === "invited"
        ? _("Your table is ready: you play {name}")
        : _("Waiting for {name} to sit down");
    return naming(sentence, opponent);
  }
  if ((item.rules.seats ?? 2) > 2 && role !== "invited") return [atLargerTable(item)];
  if (!opponent || (status === "open" && role === "creator")) return [_("Your offer is open")];
  if (role === "invited") {
    return naming(rematch_of ? _("{name} offers a rematch") : _("{name} challenges you"), opponent);
  }
  if (is_your_turn) return naming(_("Your turn against {name}"), midSentence(opponent));
  const sentence = has_just_begun
    ? _("Your game with {name} has begun")
    : _("Your game with {name}");
  return naming(sentence, midSentence(opponent));
}

/** @param {Item} item */
function atLargerTable({ status, empty_seats, is_your_turn, has_just_begun }) {
  if (empty_seats) {
    return ngettext(
      "Your table needs {count} more player",
      "Your table needs {count} more players",
      empty_seats,
    );
  }
  if (status === "open") return _("The rematch waits for the others");
  if (is_your_turn) return _("Your turn");
  return has_just_begun ? _("The game has begun") : _("Your game goes on");
}

/** @param {Ending} ending */
export function endOf({ status, seat, outcome, rules, tournament }) {
  if (status === "open") return _("Your seat is free again, and your stake is returned");
  if (status === "cancelled") {
    if (tournament) return _("Your tournament game was not played");
    if ((rules.seats ?? 2) > 2) return _("Your table has closed, and your stake is returned");
    return outcome?.reason === "declined"
      ? _("Your offer was declined")
      : _("Your offer has lapsed");
  }
  if (!outcome?.winners.length) return _("Your game ended in a draw");
  if (outcome.winners.includes(seat ?? -1)) return _("You won your game");
  const isLate = outcome.reason === "timeout" && (outcome.forfeited_by ?? seat) === seat;
  return isLate ? _("You lost your game on time") : _("You lost your game");
}

/** @param {Pick<Item, "stake" | "rules">} item */
export const termsOf = ({ stake, rules }) => inOneLine(stakeOf(stake), describe(rules));

/** @param {Item} item whose seat is lost if it is not taken in time */
export const isCalled = ({ tournament, role }) => Boolean(tournament) && role === "invited";

/**
 * How much it needs the player. From 3 up, their game is on the clock.
 * @param {Item} item
 */
export function urgencyOf(item) {
  const { status, role, has_clock, is_your_turn } = item;
  if (isCalled(item)) return 3;
  if (status === "playing" && has_clock) return is_your_turn ? 4 : 3;
  if (role === "invited") return 2;
  return is_your_turn ? 1 : 0;
}

/** @param {Item[]} items */
export const mostUrgentFirst = (items) => [...items].sort((a, b) => urgencyOf(b) - urgencyOf(a));
