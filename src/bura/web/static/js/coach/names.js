// What the coach calls each seat of a replay or a puzzle.

import { _ } from "../language.js";
import { seatNames } from "../person.js";
import { botNameOf } from "../seating.js";

/** @import {View} from "../types.js" */
/** @import {Replay} from "./types.js" */

/**
 * By seat. They stay as they are, whichever seat is on show.
 * @param {Replay} replay
 */
export function namesIn({ players, bot, computers, seat: reader, views }) {
  const sitters = players.map((name, seat) =>
    bot && computers.includes(seat)
      ? { name: null, word: botNameOf({ bot }) }
      : { name, word: _("Player {number}", { number: seat + 1 }) },
  );
  return seatNames(sitters, reader, views[0].form.sides);
}

/**
 * For a position that nobody in particular played. Two seats need none.
 * @param {View} view
 */
export function rolesIn({ seat: me, form: { sides } }) {
  if (sides.length === 2) return [];
  const sitters = sides.map(() => ({ name: null, word: _("Opponent") }));
  return seatNames(sitters, me, sides).map((name, seat) => (seat === me ? null : name));
}
