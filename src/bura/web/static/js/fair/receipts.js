// What this browser saw of each game before the secret was shown, kept to check the deal against.

import { randomHex } from "../api.js";
import { computersOf } from "../computers.js";
import { recall, remember } from "../storage.js";
import { isMatch } from "../terms.js";

/** @import {Game} from "../types.js" */

/**
 * @typedef {object} Receipt
 * @property {string} commitment
 * @property {string} seed
 * @property {number} place among two seeds: 0 for the creator, and 1 for whoever joins
 * @property {number | null} [seat]
 * @property {boolean} [isGivenUp] the seat was left, and the seed with it
 * @property {number} [leader] of the first deal, as it was seen
 * @property {string} [gameId] missing if the page closed before the answer came
 * @property {(string | null)[]} [witnessed] the top of the deck, as it was seen in play
 * @property {Record<number, SeenDeal>} [deals] in a match, by number
 */

/** @typedef {{top: string, theirs: string[]}} SeenDeal its cards, and the computers' actions */

const ACTIONS = ["lead", "beat", "discard", "molodka", "claim", "pass", "raise", "accept", "fold"];
const MOST_KEPT = 200;
const SEED_BYTES = 16;
const DIGITS = "۰۱۲۳۴۵۶۷۸۹٠١٢٣٤٥٦٧٨٩";

/** @returns {Receipt[]} newest first */
const receipts = () => recall("receipts", []);

/**
 * A fresh seed, drawn only once the commitment is in hand, and kept before it is sent.
 * @param {string} commitment
 * @param {number} place
 */
export function drawSeed(commitment, place) {
  const field = /** @type {HTMLInputElement | null} */ (document.querySelector("#lucky"));
  const word = (field?.value ?? "")
    .trim()
    .replace(/\s+/g, "_")
    .replace(/[۰-۹٠-٩]/g, (digit) => String(DIGITS.indexOf(digit) % 10));
  const seed = randomHex(SEED_BYTES) + (word && `-${word}`);
  keep({ commitment, seed, place });
  return seed;
}

/**
 * @param {Game} game
 * @param {string} seed
 * @param {number} [chosen] the seat that was asked for
 */
export function keepReceipt({ id, seat, seats }, seed, chosen) {
  const receipt = receipts().find((kept) => kept.seed === seed);
  if (receipt) keep({ ...receipt, gameId: id, ...(seats && { seat: chosen ?? seat }) });
}

/**
 * The commitment is kept, since it is only the site that says so.
 * @param {string} id of a table where the player no longer sits
 */
export function noteSeatGivenUp(id) {
  const givenUp = { isGivenUp: true, seat: undefined };
  remember(
    "receipts",
    receipts().map((kept) => (kept.gameId === id ? { ...kept, ...givenUp } : kept)),
  );
}

/** @param {string} seed one that served no game */
export function dropReceipt(seed) {
  remember(
    "receipts",
    receipts().filter((kept) => kept.seed !== seed),
  );
}

/**
 * Note the cards seen so far. What was noted before stands, whatever the site says now.
 * @param {Game} game
 */
export function witness(game) {
  const receipt = receiptFor(game);
  if (!receipt?.gameId) return;
  const number = game.view.deal_number;
  const before = witnessedIn(receipt, number);
  const top = [...before, ...topOfDeck(game).slice(before.length)];
  const kept = { seat: game.seat, ...(number === 1 && { leader: game.view.leader }), ...receipt };
  if (!isMatch(game.rules)) return keep({ ...kept, witnessed: top });
  const earlier = receipt.deals?.[number]?.theirs ?? [];
  const theirs = [...earlier, ...theirActions(game).slice(earlier.length)];
  const seen = { top: top.map((card) => card ?? "??").join(" "), theirs };
  keep({ ...kept, witnessed: [], deals: { ...receipt.deals, [number]: seen } });
}

/**
 * @param {Receipt | undefined} receipt
 * @param {number} deal
 * @returns {(string | null)[]}
 */
export function witnessedIn(receipt, deal) {
  if (!receipt?.deals) return (deal === 1 && receipt?.witnessed) || [];
  return receipt.deals[deal]?.top.split(" ").map((card) => (card === "??" ? null : card)) ?? [];
}

/** @param {Game} game whose computers' actions these are, in its present deal */
export function theirActions(game) {
  const theirs = game.view.history.filter(
    ({ kind, seat }) => computersOf(game).includes(seat) && ACTIONS.includes(kind),
  );
  return theirs.map(({ kind, cards }) => [kind, ...cards].join(" "));
}

/** @param {string} id */
export const seatIn = (id) => receipts().find(({ gameId }) => gameId === id)?.seat ?? null;

/** @param {Game} game */
export function receiptFor(game) {
  const kept = receipts();
  const unanswered = kept.filter(
    ({ gameId, commitment }) => !gameId && commitment === game.commitment,
  );
  return (
    kept.find(({ gameId, isGivenUp }) => gameId === game.id && !isGivenUp) ??
    unanswered.find(({ seed }) => game.proof?.seeds.includes(seed)) ??
    unanswered[0] ??
    kept.find(({ gameId }) => gameId === game.id)
  );
}

/**
 * The deck's cards in order, as far as play has reached, with null for those not seen. A first
 * hand is sorted, so its cards may have lain at each other's places.
 * @param {Game} game
 */
export function topOfDeck({ view }) {
  const hands = view.history.filter(({ kind }) => kind === "deal");
  const drawn = view.history.filter(({ kind }) => kind === "draw").flatMap(({ cards }) => cards);
  return [
    ...hands[0].cards.flatMap((_card, index) => hands.map(({ cards }) => cards[index])),
    view.trump_card,
    ...drawn.filter((card) => card !== view.trump_card),
  ].map((card) => (card === "??" ? null : card));
}

/** @param {Receipt} receipt */
function keep(receipt) {
  const others = receipts().filter(({ seed }) => seed !== receipt.seed);
  remember("receipts", [receipt, ...others].slice(0, MOST_KEPT));
}
