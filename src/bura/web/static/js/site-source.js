// A game on the site, as the table's source.

import { get, messageOf, post } from "./api.js";
import { witness } from "./fair/receipts.js";

/** @import {Game} from "./types.js" */

/**
 * A source that sends a player's actions, and shows the games that it is told of.
 * @param {Game} first
 * @param {(game: Game) => void} onGame hears of each answer too
 */
export function siteSource(first, onGame = () => {}) {
  const path = `/games/${first.id}`;
  /** @type {(game: Game) => void} */
  let show = () => {};

  /** @param {Game} game */
  const receive = (game) => {
    witness(game);
    onGame(game);
    show(game);
    return game;
  };

  /**
   * @param {string} route
   * @param {object} body
   */
  const send = async (route, body) => {
    try {
      return receive(await post(`${path}/${route}`, body));
    } catch (error) {
      await get(path).then(receive, messageOf);
      throw error;
    }
  };

  witness(first);
  return {
    receive,
    /** @type {(game: Game, action: string) => Promise<Game>} */
    act: ({ version }, action) => send("actions", { action, version }),
    resign: () => send("resign", {}),
    /** @type {(show: (game: Game) => void, signal: AbortSignal) => void} */
    follow(showOnTable, signal) {
      show = (game) => signal.aborted || showOnTable(game);
    },
  };
}
