// The player at this browser, and starting their games.

import { get, isRefusal, post, Refusal, UNANSWERED } from "./api.js";
import { drawSeed, dropReceipt, keepReceipt } from "./fair/receipts.js";
import { _ } from "./language.js";
import { meet, playerId } from "./session.js";

/** @import {Game, Profile} from "./types.js" */

/** A stake that cannot be sent soon is dropped, or a game could begin long after the tap. */
export const STAKE_WITHIN_MS = 20_000;

/** @type {Promise<unknown> | null} */
let admission = null;
/** @type {((profile: Profile) => void)[]} */
const listeners = [];

/** @param {(profile: Profile) => void} listener hears of each profile that the site sends */
export const onProfile = (listener) => listeners.push(listener);

/** @param {Profile} profile */
export function noteProfile(profile) {
  meet(profile.id);
  for (const listener of listeners) listener(profile);
  return profile;
}

/**
 * The player's balance and next commitment. A first visitor becomes a guest.
 * @returns {Promise<Profile>}
 */
export async function loadProfile() {
  if (!playerId()) {
    if (!navigator.cookieEnabled) throw noCookies();
    admission ??= post("/guests").catch((error) => {
      admission = null;
      throw error;
    });
    await admission;
  }
  return noteProfile(await readProfile());
}

/** @returns {Promise<Profile>} of a player whose cookie the site has just set, or has seen before */
export function readProfile() {
  return get("/me").catch((error) => {
    if (!isRefusal(error, "not_signed_in") || playerId()) throw error;
    admission = null;
    throw noCookies();
  });
}

export const refill = async () => noteProfile(await post("/me/refill"));

function noCookies() {
  const message = _(
    "Your browser blocks this site's cookie, which keeps your seat and your balance. Allow cookies for this site, and reload.",
  );
  return new Refusal({ code: "no_cookies", message });
}

/**
 * Create a game or an offer. A refusal is never retried unseen: a site could use that to throw
 * away deals it disliked. An offer with a clock stands only while one of our pages is open.
 * @param {string} path
 * @param {object} terms
 * @param {string} commitment the one on show
 * @returns {Promise<Game>}
 */
export function startGame(path, terms, commitment) {
  // Only "/games" always creates. The others may answer with an offer that was there before.
  /** @param {Game} game */
  const isMade = (game) => path === "/games" || game.commitment === commitment;
  return sendSeed(path, { ...terms, commitment, attended: true }, drawSeed(commitment, 0), isMade);
}

/**
 * @param {Game} offer as it is on show
 * @param {object} [how]
 * @param {number} [how.seat]
 * @param {string} [how.instead_of] an offer of the player's own, which ends as they sit down
 * @returns {Promise<Game>}
 */
export async function joinGame({ id, commitment, tournament, creator }, how = {}) {
  // At a tournament's table both players join, and it is settled beforehand whose seed is first.
  const isFirst = tournament && creator.name === (await readProfile()).name;
  const body = { commitment, attended: true, ...how };
  return sendSeed(`/games/${id}/join`, body, drawSeed(commitment, isFirst ? 0 : 1), () => true);
}

/**
 * @param {string} path
 * @param {{seat?: number, [field: string]: unknown}} body
 * @param {string} seed
 * @param {(game: Game) => boolean} wasUsed
 */
async function sendSeed(path, body, seed, wasUsed) {
  try {
    const game = await post(path, { ...body, seed }, { until: Date.now() + STAKE_WITHIN_MS });
    if (wasUsed(game)) keepReceipt(game, seed, body.seat);
    else dropReceipt(seed);
    return game;
  } catch (error) {
    if (error instanceof Refusal && error.code !== UNANSWERED) dropReceipt(seed);
    throw error;
  }
}
