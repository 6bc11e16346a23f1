// The seats of a table of three or four before the deal, drawn round it. An empty one is a button.

import { element, find, icon, showChildren } from "../dom.js";
import { _ } from "../language.js";
import { label } from "../person.js";
import { botNameOf } from "../seating.js";
import { placeOf } from "../table/places.js";

/** @import {Game, Sitter} from "../types.js" */

const HOST = 0; // the seat, at any table whose seats can still be chosen

/**
 * @param {Game} game
 * @param {((seat: number) => void) | null} take null if this person may not choose
 */
export function showSeats(game, take) {
  const list = find("#offer-seats");
  const { seats } = game;
  list.hidden = !seats || game.status !== "open";
  if (!seats) return;
  // The host stays at the bottom, so that no seat moves under a finger.
  const round = { me: HOST, sides: seats.map((_sitter, seat) => seat) };
  const items = seats.map((sitter, seat) => {
    const partner = seats.length === 4 ? (seat + 2) % 4 : null;
    const isOpposite = partner !== null && partner === game.seat;
    const item = element("li", placeOf(round, seat));
    item.dataset.state = seat === game.seat ? "mine" : sitter ? "taken" : "empty";
    const note = isOpposite ? _("Your partner") : noteOn(game, sitter);
    if (sitter) item.append(...occupant(game, sitter, seat), element("small", "", note));
    else if (!take) item.append(_("Empty"), element("small", "", note));
    else item.append(chair(seat, partner, take));
    return item;
  });
  list.dataset.seats = String(seats.length);
  showChildren(list, items);
}

/** @type {(game: Game, sitter: Sitter | null) => string} */
function noteOn({ rematch_of }, sitter) {
  if (sitter?.is_invited) return _("Not answered yet");
  if (rematch_of) return _("Ready");
  return sitter?.is_creator ? _("Host") : "";
}

/** @type {(game: Game, sitter: Sitter, seat: number) => Node[]} */
function occupant(game, sitter, seat) {
  const word = seat === game.seat ? _("You") : sitter.is_computer ? botNameOf(game) : "";
  const name = element("strong", "", word || label(sitter));
  return [icon(sitter.is_computer ? "computer" : "person"), name];
}

/** @type {(seat: number, partner: number | null, take: (seat: number) => void) => HTMLElement} */
function chair(seat, partner, take) {
  const button = element("button", "button primary", _("Sit here"));
  if (partner !== null) {
    const words = partner === HOST ? _("with the host") : _("against the host");
    button.append(" ", element("small", "", words));
  }
  button.dataset.seat = String(seat);
  button.addEventListener("click", () => take(seat));
  return button;
}
