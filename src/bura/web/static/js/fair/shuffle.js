// The shuffle, worked out again from the secret and the seeds.

import { fromHex, hmac, sha256, toHex } from "./sha256.js";

// Spelt out, not asked of the site: a check must not take the pack on trust.
const PACK = [..."cdhs"].flatMap((suit) => [..."6789JQKTA"].map((rank) => rank + suit));

/** @param {string} secret in hex */
export const commitmentTo = (secret) => toHex(sha256(fromHex(secret)));

/** @type {(secret: string, seeds: string[], subject: string) => Uint8Array} */
const digestOf = (secret, seeds, subject) =>
  hmac(fromHex(secret), new TextEncoder().encode(`${seeds[0]}:${seeds[1]}:${subject}`));

/**
 * Where the creator sits in a game between two people, unless it is a rematch.
 * @param {string} secret in hex
 * @param {string[]} seeds the creator's first
 */
export const creatorSeat = (secret, seeds) => digestOf(secret, seeds, "seat")[0] % 2;

/**
 * @param {string} secret in hex
 * @param {string[]} seeds the creator's first
 * @param {number} deal counted from 1
 */
export function shuffle(secret, seeds, deal = 1) {
  const subject = (/** @type {string} */ card) => (deal > 1 ? `${deal}:${card}` : card);
  const digests = PACK.map((card) => ({
    card,
    digest: toHex(digestOf(secret, seeds, subject(card))),
  }));
  return digests.sort((a, b) => (a.digest < b.digest ? -1 : 1)).map(({ card }) => card);
}
