// What a finished game between people did to the ratings.

import { get, messageOf } from "../api.js";
import { element, find } from "../dom.js";
import { number } from "../language.js";

/** @import {Game} from "../types.js" */

/** @typedef {{rating: number | null, change: number, is_provisional: boolean, note: string | null}} Change */

const panel = find("#rating-change");
const words = /** @type {HTMLTemplateElement} */ (find("#rating-words")).content;

/** @type {Game | null} */
let shown = null;

/** @param {Game | null} game null takes it away */
export async function showRatingChange(game) {
  shown = game;
  const names = game?.players?.map(({ name }) => name) ?? [];
  // A guest has no rating to hear about, and a watcher hears only of a game between accounts.
  panel.hidden = !game || !(game.seat === null ? names.every(Boolean) : names[game.seat]);
  // It takes its room at once, or the buttons under it would move as they are tapped.
  panel.replaceChildren(element("p", "", "\u00a0"));
  if (!game || panel.hidden) return;
  try {
    /** @type {{seats: Change[]}} */
    const { seats } = await get(`/games/${game.id}/ratings`);
    if (game !== shown) return;
    const lines = game.seat === null ? forWatcher(seats, names) : forPlayer(seats[game.seat]);
    panel.replaceChildren(...lines);
  } catch (error) {
    if (game === shown) panel.replaceChildren(element("p", "", messageOf(error)));
  }
}

/** @param {Change} own */
function forPlayer(own) {
  const lines = own.rating === null ? [] : [lineOf(word("rating"), own)];
  return own.note ? [...lines, element("p", "", word(own.note))] : lines;
}

/**
 * @param {Change[]} seats
 * @param {(string | null)[]} names
 */
function forWatcher(seats, names) {
  const lines = seats.flatMap((change, seat) =>
    change.rating === null ? [] : [lineOf(element("bdi", "", names[seat] ?? ""), change)],
  );
  return lines.length ? lines : forPlayer(seats[0]);
}

/**
 * @param {Node} label
 * @param {Change} change
 */
function lineOf(label, { rating, change, is_provisional }) {
  const sign = Math.sign(change);
  const moved = element("bdi", "", "−±+"[sign + 1] + number(Math.abs(change)));
  moved.dir = "ltr";
  moved.dataset.sign = String(sign);
  const line = element("p", "", label, " ", element("b", "", number(rating ?? 0)), " ", moved);
  if (is_provisional) line.append(" ", word("provisional"));
  return line;
}

/** @param {string} name */
const word = (name) => find(`[data-word=${name}]`, words).cloneNode(true);
