// Above the stake box: challenges to answer, offers that are open, and games to go back to.

import { get, Refusal } from "../api.js";
import { element, find } from "../dom.js";
import { _, hundredthsOf, rials } from "../language.js";
import { loadProfile } from "../player.js";
import { naming } from "./person.js";

/** @import {Game, Profile} from "../types.js" */

const LOOK_EVERY_MS = 15_000;
const MOST_SHOWN = 6;

let timer = 0;

/**
 * @param {Profile} profile
 * @returns {Promise<Game[]>} the player's unfinished games
 */
export async function showInbox({ name, challenges, unfinished }) {
  /** @type {(ids: string[]) => Promise<Game[]>} */
  const fetchAll = (ids) => Promise.all(ids.slice(0, MOST_SHOWN).map((id) => get(`/games/${id}`)));
  const [own, offered] = await Promise.all([fetchAll(unfinished), fetchAll(challenges)]);
  const running = own.filter(({ outcome }) => !outcome);
  const list = find("#inbox");
  const rows = [...offered, ...running].map(row);
  /** @param {Element[]} items */
  const markup = (items) => items.map((item) => item.outerHTML).join();
  // A row that is replaced loses the focus, so an unchanged list is left alone.
  if (markup(rows) !== markup([...list.children])) list.replaceChildren(...rows);
  list.hidden = !rows.length;
  clearTimeout(timer);
  if (name || rows.length) timer = setTimeout(lookAgain, LOOK_EVERY_MS);
  return running;
}

async function lookAgain() {
  if (document.hidden || document.body.classList.contains("at-table")) return;
  try {
    await showInbox(await loadProfile());
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
}

/** @param {Game} game */
function row(game) {
  const stake = element("span", "quiet", rials(hundredthsOf(game.stake)));
  const link = element("a", "", element("span", "", ...wordsOf(game)), stake);
  link.setAttribute("href", `/games/${game.id}`);
  return element("li", "", link);
}

/** @param {Game} game */
function wordsOf({ status, role, creator, bot, players, seat, view }) {
  if (role === "invited") return naming(_("{name} challenges you"), creator);
  if (status === "open") return [_("Your offer is open")];
  if (bot || !players) return [_("Your game with the computer")];
  const sentence = view.legal.length ? _("Your turn against {name}") : _("Your game with {name}");
  return naming(sentence, players[1 - (seat ?? 0)]);
}
