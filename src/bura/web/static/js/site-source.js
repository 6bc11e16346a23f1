// A game on the site, as the table's source.

import { get, messageOf, newKey, post, Refusal, showBriefly } from "./api.js";
import { witness } from "./fair/receipts.js";
import { _ } from "./language.js";
import { recall, remember } from "./storage.js";

/** @import {GameSocket} from "./game-socket.js" */
/** @import {Game} from "./types.js" */

/**
 * A move that the site has not answered yet. It is kept, so that it outlasts a reload.
 * @typedef {{gameId: string, version: number, route: string, body: any, key: string}} Unanswered
 */

const MOST_UNANSWERED = 20;

/** @returns {Unanswered[]} */
const unanswered = () => recall("unanswered", []);

/**
 * A source that sends a player's actions, and shows the games that it is told of.
 * @param {Game} first
 * @param {GameSocket | null} socket null for a game that is over
 * @param {(game: Game) => void} onGame hears of each answer too
 */
export function siteSource(first, socket, onGame = () => {}) {
  const path = `/games/${first.id}`;
  /** @type {(game: Game) => void} */
  let show = () => {};
  let last = first;

  /** @param {Game} game */
  const receive = (game) => {
    if (game === last) return game; // the socket's news, and then its answer to the move
    last = game;
    witness(game);
    onGame(game);
    show(game);
    return game;
  };

  /** @param {Unanswered} move */
  const request = ({ route, body, key }) =>
    socket && route === "actions" ? socket.act(body, key) : post(`${path}/${route}`, body, { key });

  /** @param {Unanswered} move */
  const deliver = async (move) => {
    const others = () => unanswered().filter(({ key }) => key !== move.key);
    remember("unanswered", [move, ...others()].slice(0, MOST_UNANSWERED));
    try {
      return receive(await request(move));
    } catch (error) {
      await get(path).then(receive, messageOf);
      throw error;
    } finally {
      remember("unanswered", others());
    }
  };

  /** @type {(route: string, game: Game, body: object) => Promise<Game>} */
  const send = (route, { version }, body) =>
    deliver({ gameId: first.id, version, route, body, key: newKey() });

  /**
   * Under its old key, a move that did arrive is not played twice.
   * @param {Unanswered} move
   */
  const sendAgain = async (move) => {
    const tooLate = _("Your last move did not reach the site in time, and was not played.");
    // A resignation names no version, so the site would take it however far the game has gone on.
    if (move.route === "resign" && move.version !== first.version) {
      remember(
        "unanswered",
        unanswered().filter(({ key }) => key !== move.key),
      );
      if (!first.outcome) showBriefly(tooLate);
      return;
    }
    try {
      await deliver(move);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      showBriefly(tooLate);
    }
  };

  witness(first);
  return {
    receive,
    /** @type {(game: Game, action: string) => Promise<Game>} */
    act: (game, action) => send("actions", game, { action, version: game.version }),
    /** @type {(game: Game) => Promise<Game>} */
    resign: (game) => send("resign", game, {}),
    /** @type {(show: (game: Game) => void, signal: AbortSignal) => void} */
    follow(showOnTable, signal) {
      show = (game) => signal.aborted || showOnTable(game);
      if (first.seat !== null)
        unanswered()
          .filter(({ gameId }) => gameId === first.id)
          .forEach(sendAgain);
    },
  };
}
