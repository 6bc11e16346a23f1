// The player at this browser, and starting their games.

import { get, post, Refusal } from "./api.js";
import { FACTS } from "./facts.js";
import { drawSeed, dropReceipt, keepReceipt } from "./fair/receipts.js";

/** @import {Game, Profile} from "./types.js" */

/** @type {Promise<unknown> | null} */
let admission = FACTS.hasPlayer ? Promise.resolve() : null;

/**
 * The player's balance and next commitment. A first visitor becomes a guest.
 * @returns {Promise<Profile>}
 */
export async function loadProfile() {
  admission ??= post("/guests");
  try {
    await admission;
    return await get("/me");
  } catch (error) {
    if (error instanceof Refusal) admission = null;
    throw error;
  }
}

/**
 * Create a game or an offer. A refusal is never retried unseen: a site could use that to throw
 * away deals it disliked.
 * @param {string} path
 * @param {object} terms
 * @param {string} commitment the one on show
 * @returns {Promise<Game>}
 */
export function startGame(path, terms, commitment) {
  // Only "/games" always creates. The others may answer with an offer that was there before.
  /** @param {Game} game */
  const isMade = (game) => path === "/games" || game.commitment === commitment;
  return sendSeed(path, { ...terms, commitment }, drawSeed(commitment, 0), isMade);
}

/**
 * @param {Game} offer as it is on show
 * @returns {Promise<Game>}
 */
export function joinGame({ id, commitment }) {
  return sendSeed(`/games/${id}/join`, { commitment }, drawSeed(commitment, 1), () => true);
}

/**
 * @param {string} path
 * @param {object} body
 * @param {string} seed
 * @param {(game: Game) => boolean} wasUsed
 */
async function sendSeed(path, body, seed, wasUsed) {
  try {
    const game = await post(path, { ...body, seed });
    if (wasUsed(game)) keepReceipt(game.id, seed);
    else dropReceipt(seed);
    return game;
  } catch (error) {
    if (error instanceof Refusal) dropReceipt(seed);
    throw error;
  }
}
