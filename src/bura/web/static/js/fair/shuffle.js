// The shuffle, worked out again from the secret and the seeds.

import { fromHex, hmac, sha256, toHex } from "./sha256.js";

// Spelt out, not asked of the site: a check must not take the pack on trust.
const PACK = [..."cdhs"].flatMap((suit) => [..."6789JQKTA"].map((rank) => rank + suit));

/** @param {string} secret in hex */
export const commitmentTo = (secret) => toHex(sha256(fromHex(secret)));

/**
 * @param {string} secret in hex
 * @param {string[]} seeds the creator's first
 */
export function shuffle(secret, seeds) {
  const digests = PACK.map((card) => {
    const message = new TextEncoder().encode(`${seeds[0]}:${seeds[1]}:${card}`);
    return { card, digest: toHex(hmac(fromHex(secret), message)) };
  });
  return digests.sort((a, b) => (a.digest < b.digest ? -1 : 1)).map(({ card }) => card);
}
