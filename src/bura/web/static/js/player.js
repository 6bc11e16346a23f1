// The player at this browser, and starting their games.

import { get, post, Refusal } from "./api.js";
import { FACTS } from "./facts.js";
import { drawSeed, keepReceipt } from "./fair/receipts.js";

/** @import {Game, Profile, Terms} from "./types.js" */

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
 * A refusal is never retried unseen: a site could use that to throw away deals it disliked.
 * @param {Terms} terms
 * @param {string} commitment the one on show
 * @param {string} luckyWord
 * @returns {Promise<Game>}
 */
export async function startGame(terms, commitment, luckyWord) {
  const seed = drawSeed(commitment, luckyWord);
  const game = await post("/games", { ...terms, seed, commitment });
  keepReceipt(game.id, commitment, seed);
  return game;
}
