// What there is to do while one's offer waits: take a nearby one, play the computer, or share it.

import { get, messageOf } from "../api.js";
import { element, enable, find, findAll, findDialog, showChildren } from "../dom.js";
import { termsOf } from "../inbox/words.js";
import { hundredthsOf, ngettext } from "../language.js";
import { joinGame, onProfile, STAKE_WITHIN_MS } from "../player.js";
import { unsettle } from "../taps.js";
import { inOneLine } from "../terms.js";
import { distance } from "./likeness.js";
import { followLobby, rated } from "./lobby-feed.js";
import { showLink } from "./sharing.js";

/** @import {Game, Profile} from "../types.js" */
/** @import {Listed} from "./lobby-feed.js" */

/** The same game at ten times the stake, or another at twice. */
const FARTHEST = 5;

const rows = findAll("#nearby li");
const dialog = findDialog("#share-dialog");

/** @type {Game | null} the player's offer, while they could give it up for another */
let own = null;
/** @type {Profile | null} */
let profile = null;
/** @type {Listed[]} */
let offers = [];
/** @type {Listed[]} by row */
let shown = [];
/** @type {AbortController | null} */
let following = null;
let isJoining = false;

/** @param {Game | null} game the offer on show, or null once there is none */
export function showWaiting(game) {
  const hasSeat = game?.role === "creator" || game?.role === "opponent";
  const isWaiting = hasSeat && game.status === "open" && game.kind !== "tournament";
  const waiting = isWaiting && !game.rematch_of ? game : null;
  const isInLobby = waiting?.kind === "anyone";
  find("#meanwhile").hidden = !waiting;
  find("#share-offer").hidden = !isInLobby;
  if (isInLobby) showLink(`/games/${waiting.id}`, dialog);
  else dialog.close(); // or it would cover the table, with the clock running
  // A host with company stays.
  const isAlone = waiting?.role === "creator" && (waiting.seats ?? []).filter(Boolean).length < 2;
  own = isInLobby && isAlone ? waiting : null;
  if (own && !following) {
    following = new AbortController();
    followLobby(hear, following.signal);
  } else if (!own) {
    following?.abort();
    [following, offers] = [null, []];
  }
  draw();
}

/** @param {{offers: Listed[]}} lobby */
function hear(lobby) {
  offers = lobby.offers;
  draw();
}

/** @returns {Listed[]} nearest first */
function nearby() {
  const [mine, me] = [own, profile];
  if (!mine || !me) return [];
  // The stake of the player's own offer comes back as they sit down.
  const most = hundredthsOf(me.balance) + hundredthsOf(mine.stake);
  return offers
    .filter(({ id }) => id !== mine.id && !me.unfinished.includes(id))
    .filter((offer) => hundredthsOf(offer.stake) <= most && distance(offer, mine) <= FARTHEST)
    .sort((a, b) => distance(a, mine) - distance(b, mine))
    .slice(0, rows.length);
}

function draw() {
  const before = shown;
  shown = nearby();
  find("#nearby").hidden = !shown.length;
  for (const [index, row] of rows.entries()) {
    const offer = shown[index];
    row.hidden = !offer;
    if (!offer) continue;
    const { id, creator, rules, empty_seats } = offer;
    const room = ngettext("{count} seat is free", "{count} seats are free", empty_seats);
    const terms = inOneLine(termsOf(offer), (rules.seats ?? 2) > 2 ? room : "");
    const link = find("a", row);
    link.setAttribute("href", `/games/${id}`);
    showChildren(link, [element("strong", "", ...rated(creator)), element("span", "quiet", terms)]);
    if (id !== before[index]?.id) unsettle(find("button", row));
  }
}

/** @param {Listed | undefined} offer */
async function takeInstead(offer) {
  if (!offer || !own || isJoining) return;
  setJoining(true);
  find("#offer-refusal").textContent = "";
  try {
    const instead_of = own.id;
    // The lobby's rows have no commitment, and the seed must be drawn after it is seen.
    const whole = await get(`/games/${offer.id}`, { until: Date.now() + STAKE_WITHIN_MS });
    const game = await joinGame(whole, { instead_of });
    // The inbox takes the page to its new table, but never lists a game that the deal has ended.
    if (game.outcome) location.replace(`/games/${game.id}`);
  } catch (error) {
    find("#offer-refusal").textContent = messageOf(error);
  } finally {
    setJoining(false);
  }
}

/** @param {boolean} is */
function setJoining(is) {
  isJoining = is;
  for (const row of rows) enable(find("button", row), !is);
}

for (const [index, row] of rows.entries()) {
  find("button", row).addEventListener("click", () => takeInstead(shown[index]));
}
onProfile((heard) => {
  profile = heard;
  draw();
});
