// A game on the site, as the table's source.

import { get, messageOf, post } from "./api.js";
import { FACTS } from "./facts.js";
import { witness } from "./fair/receipts.js";
import { _ } from "./language.js";
import { follow } from "./live.js";

/** @import {Game, Source} from "./types.js" */

/**
 * @param {Game} first
 * @param {(game: Game) => void} end
 * @returns {Source}
 */
export function siteSource(first, end) {
  const path = `/games/${first.id}`;
  const bot = first.bot?.split("@")[0] ?? "";
  /** @type {(game: Game) => void} */
  let show = () => {};

  /** @param {Game} game */
  const noted = (game) => {
    witness(game);
    return game;
  };

  /**
   * @param {string} route
   * @param {object} body
   */
  const send = async (route, body) => {
    try {
      return noted(await post(`${path}/${route}`, body));
    } catch (error) {
      await get(path).then((game) => show(noted(game)), messageOf);
      throw error;
    }
  };

  noted(first);
  return {
    names: [_("You"), FACTS.botNames[bot] ?? bot],
    act: ({ version }, action) => send("actions", { action, version }),
    resign: () => send("resign", {}),
    end,
    follow(receive, signal) {
      show = (game) => signal.aborted || receive(game);
      if (first.outcome) return;
      follow(first.id, (message) => message.type === "game" && show(noted(message)), signal);
    },
  };
}
