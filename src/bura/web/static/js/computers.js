// Which seats of a game the computer plays.

/** @import {Game} from "./types.js" */

/** @param {Game} game */
export function computersOf({ seats, bot }) {
  if (!seats) return bot ? [1] : [];
  return [...seats.keys()].filter((seat) => seats[seat]?.is_computer);
}
