// The running score of games: a chain of rematches, or this tab's games against one computer.

import { _ } from "./language.js";

/** @import {Game} from "./types.js" */
/** @typedef {Record<string, [bot: string, winner: number | null]>} Played by game; 0 is the player */

const KEY = "bura.tally";

/** @type {Played} */
let played = {};
try {
  played = { ...JSON.parse(sessionStorage.getItem(KEY) ?? "{}") };
} catch {
  // Storage is blocked or damaged, so the tally lasts as long as the page.
}

/** @param {Game} game against the computer, which has just ended; again does no harm */
export function countGame({ id, bot, outcome }) {
  if (!bot || !outcome) return;
  played[id] = [bot, outcome.winners.length ? Number(!outcome.winners.includes(0)) : null];
  try {
    sessionStorage.setItem(KEY, JSON.stringify(played));
  } catch {
    // As above.
  }
}

/**
 * @param {Game} game
 * @returns {string} empty if there is nothing to count
 */
export function tallyOf({ id, kind, bot, series, seat, creator_seat, role }) {
  if (kind === "computer") {
    const winners = Object.values(played).flatMap(([name, won]) => (name === bot ? [won] : []));
    const [won, lost, drawn] = [0, 1, null].map((it) => winners.filter((w) => w === it).length);
    return winners.length > Number(id in played) ? inWords(won, lost, drawn) : "";
  }
  if (!series || role === "spectator") return "";
  const mine = seat ?? Number((creator_seat === 1) === (role === "creator"));
  const { wins, draws } = series;
  // Two of three may share a win, so the others' wins do not count this player's losses.
  if (wins.length === 3) return _("Games won {won}", { won: wins[mine] });
  return inWords(wins[mine], wins[(mine + 1) % wins.length], draws);
}

/** @type {(won: number, lost: number, drawn: number) => string} */
const inWords = (won, lost, drawn) =>
  drawn
    ? _("Games won {won}, lost {lost}, drawn {drawn}", { won, lost, drawn })
    : _("Games won {won}, lost {lost}", { won, lost });
