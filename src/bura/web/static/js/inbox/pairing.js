// Quick pairing. The site reserves an offer, and this browser joins it under its commitment.

import { isRefusal, post } from "../api.js";
import { joinGame, startGame } from "../player.js";

/** @import {Game, Item, Terms} from "../types.js" */

const GONE = ["offer_gone", "player_away", "cannot_meet"];

let isMeeting = false;

/**
 * Ends seated or waiting. Each further try follows an offer that has gone, so the tries end.
 * @param {Omit<Terms, "opponent">} terms
 * @param {string} commitment
 * @param {() => Item[]} mine the player's games and offers, as they are at that moment
 * @returns {Promise<{id: string}>}
 */
export async function seek({ stake, rules }, commitment, mine) {
  const offer = await startGame("/pairings", { stake, rules }, commitment);
  if (offer.role !== "spectator") return offer;
  const own = mine().find((item) => isWaitingFor(item, offer));
  const game = await joinUnlessGone(offer, own?.id);
  // A player who was waiting already still is, or has been seated meanwhile.
  return game ?? own ?? seek({ stake, rules }, commitment, mine);
}

/** @param {string} id of the player's offer, whose terms somebody else is waiting on too */
export async function meetRival(id) {
  if (isMeeting) return;
  isMeeting = true;
  try {
    const offer = await post(`/games/${id}/pair`);
    if (offer.id !== id) await joinUnlessGone(offer, id);
  } finally {
    isMeeting = false;
  }
}

/**
 * @param {Game} offer
 * @param {string} [insteadOf]
 */
function joinUnlessGone(offer, insteadOf) {
  return joinGame(offer, { instead_of: insteadOf }).catch((error) => {
    if (GONE.some((code) => isRefusal(error, code))) return null;
    throw error;
  });
}

/**
 * @param {Item} item
 * @param {Game} offer
 */
const isWaitingFor = ({ status, kind, role, opponent, stake, rules }, offer) =>
  status === "open" &&
  kind === "anyone" &&
  role === "creator" &&
  !opponent &&
  stake === offer.stake &&
  JSON.stringify(rules) === JSON.stringify(offer.rules);
