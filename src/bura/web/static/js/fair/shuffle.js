// The shuffle, worked out again from the secret and the seeds.

import { fromHex, hmac, sha256, toHex } from "./sha256.js";

export const HOUSE_SEED = "house";

/** @param {string} game spelt out, not asked of the site: a check must not take the pack on trust */
function packOf(game) {
  const ranks = game === "georgian3" ? "JQKTA" : "6789JQKTA";
  return [..."cdhs"].flatMap((suit) => [...ranks].map((rank) => rank + suit));
}

/** @param {string} secret in hex */
export const commitmentTo = (secret) => toHex(sha256(fromHex(secret)));

/** @type {(secret: string, seeds: string[], subject: string) => Uint8Array} */
const digestOf = (secret, seeds, subject) =>
  hmac(fromHex(secret), new TextEncoder().encode(`${seeds.join(":")}:${subject}`));

/**
 * Where the creator sits in a game between two people, unless it is a rematch.
 * @param {string} secret in hex
 * @param {string[]} seeds the creator's first
 */
export const creatorSeat = (secret, seeds) => digestOf(secret, seeds, "seat")[0] % 2;

/**
 * At a table of three or four. A lone person is seat 0, and leads.
 * @param {string} secret in hex
 * @param {string[]} seeds by seat
 */
export function firstLeader(secret, seeds) {
  if (seeds.filter((seed) => seed !== HOUSE_SEED).length < 2) return 0;
  return digestOf(secret, seeds, "lead").reduce(
    (rest, byte) => (rest * 256 + byte) % seeds.length,
    0,
  );
}

/**
 * @param {string} secret in hex
 * @param {string[]} seeds the creator's first with two seats, and by seat with more
 * @param {number} deal counted from 1
 * @param {string} game its name
 */
export function shuffle(secret, seeds, deal = 1, game = "standard") {
  const subject = (/** @type {string} */ card) => (deal > 1 ? `${deal}:${card}` : card);
  const digests = packOf(game).map((card) => ({
    card,
    digest: toHex(digestOf(secret, seeds, subject(card))),
  }));
  return digests.sort((a, b) => (a.digest < b.digest ? -1 : 1)).map(({ card }) => card);
}
