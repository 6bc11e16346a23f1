// Games, offers and seats that ended out of sight. They are kept until the player has seen them.

import { get, messageOf } from "../api.js";
import { noteSeatGivenUp } from "../fair/receipts.js";
import { recall, remember } from "../storage.js";

/** @import {Game, Inbox} from "../types.js" */

/**
 * @typedef {Pick<Game, "id" | "stake" | "rules" | "status" | "seat" | "outcome" | "tournament">} Ending
 * @typedef {{player: string, open: string[], ended: Ending[]}} Kept
 */

const MOST_KEPT = 3;

let player = "";

/** @returns {Kept} */
function kept() {
  const none = { player, open: [], ended: [] };
  const found = recall("endings", none);
  return found.player === player ? found : none;
}

export const endings = () => kept().ended;

/** @param {string | undefined} id of a game that the player is looking at, or has waved away */
export function forgetEnding(id) {
  const ended = endings().filter((each) => each.id !== id);
  if (ended.length < endings().length) remember("endings", { ...kept(), ended });
}

/**
 * @param {Inbox} inbox
 * @param {string | undefined} onShow the id of the game on this page
 * @returns {Promise<Ending[]>} those that are new
 */
export async function noteEndings({ id, games }, onShow) {
  player = id;
  const open = games.filter(({ role }) => role !== "invited").map((item) => item.id);
  const gone = kept().open.filter((each) => !open.includes(each) && each !== onShow);
  remember("endings", { ...kept(), open });
  /** @type {(Game | string)[]} */
  const found = await Promise.all(
    gone.slice(0, MOST_KEPT).map((each) => get(`/games/${each}`).catch(messageOf)),
  );
  /** @type {Ending[]} */
  const fresh = found.flatMap((game) => {
    if (typeof game === "string") return [];
    const { id, stake, rules, status, seat, outcome, role, tournament } = game;
    const isUnseated = game.seats && (role === "spectator" || role === "invited");
    if (isUnseated) noteSeatGivenUp(id);
    else if (!outcome || role === "spectator") return [];
    // To its maker, a cancelled offer is no news.
    if (role === "creator" && outcome?.reason === "cancelled") return [];
    return [{ id, stake, rules, status: isUnseated ? "open" : status, seat, outcome, tournament }];
  });
  if (fresh.length)
    remember("endings", { ...kept(), ended: [...fresh, ...endings()].slice(0, MOST_KEPT) });
  return fresh;
}
