// Who sits at a game on the site, as the table is told it.

import { computersOf } from "./computers.js";
import { FACTS } from "./facts.js";
import { _ } from "./language.js";
import { seatNames } from "./person.js";

/** @import {Game} from "./types.js" */

/** @param {Pick<Game, "bot">} game */
export const botOf = ({ bot }) => bot?.split("@")[0] ?? "";

/** @param {Pick<Game, "bot">} game or a replay, whose bot may be any word in a pasted record */
export function botNameOf(game) {
  const name = botOf(game);
  return Object.hasOwn(FACTS.botNames, name) ? FACTS.botNames[name] : name;
}

/** @param {Game} game that has been dealt */
export function companyOf(game) {
  const computers = computersOf(game);
  const isOnlyOther = game.seat !== null && !game.seats;
  const guest = isOnlyOther ? _("A guest") : _("Guest");
  const sitters = (game.players ?? []).map(({ name }, seat) => ({
    name,
    word: computers.includes(seat) ? botNameOf(game) : guest,
  }));
  return { names: seatNames(sitters, game.seat, game.view.form.sides), computers };
}
