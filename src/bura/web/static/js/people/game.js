// "/games/ID" between people: the offer while it is open, then the table, and then any rematch.

import { alertPlayer } from "../alert.js";
import { get, messageOf, showBriefly } from "../api.js";
import { onDoubtOfTime } from "../countdown.js";
import { find } from "../dom.js";
import { noteSeatGivenUp, receiptFor } from "../fair/receipts.js";
import { GameSocket } from "../game-socket.js";
import { noteTable, onInbox } from "../inbox/channel.js";
import { showSignedOut } from "../inbox/signed-out.js";
import { _ } from "../language.js";
import { loadProfile } from "../player.js";
import { companyOf } from "../seating.js";
import { siteSource } from "../site-source.js";
import { ResultPanel } from "../table/result.js";
import { Table } from "../table/table.js";
import { tallyOf } from "../tally.js";
import { Clocks } from "./clocks.js";
import { Company } from "./company.js";
import { OfferPanel } from "./offer.js";
import { showRatingChange } from "./rating-change.js";
import { Rematch } from "./rematch.js";

/** @import {Game, Inbox} from "../types.js" */

const table = new Table();
const clocks = new Clocks();
const company = new Company();
const offer = new OfferPanel((game) => receive(game));
const rematch = new Rematch(goTo);
const result = new ResultPanel({
  again: (game, commitment) => rematch.ask(game, commitment),
  leave: () => location.assign(latest?.kind === "anyone" ? "/lobby" : "/friend"),
});

/** @type {Game | null} */
let latest = null;
/** @type {ReturnType<typeof siteSource> | null} null until the cards are dealt */
let source = null;
/** @type {GameSocket | null} */
let socket = null;
let following = new AbortController();

/** @param {Game} game */
function goTo(game) {
  history.pushState(null, "", `/games/${game.id}`);
  open(game);
}

/** @param {Game} game */
function open(game) {
  following.abort();
  following = new AbortController();
  source = null;
  latest = game;
  table.close();
  result.hide();
  showRatingChange(null);
  rematch.forget();
  clocks.stop();
  noteTable(null);
  socket = new GameSocket(game, hearGame, following.signal, hear);
  company.listen((message) => socket?.send(message));
  receive(game);
  dispatchEvent(new Event("place"));
}

/**
 * Pairing may seat a waiting player at somebody else's offer, in place of their own.
 * @param {Inbox} inbox
 * @param {Inbox | null} before
 */
async function followPairing({ games }, before) {
  const waiting = before?.games.find(({ id, status }) => id === latest?.id && status === "open");
  if (waiting?.kind !== "anyone" || games.some(({ id }) => id === waiting.id)) return;
  const seated = games.find(
    ({ id, role }) => role === "opponent" && !before?.games.some((item) => item.id === id),
  );
  if (!seated) return;
  const game = await get(`/games/${seated.id}`);
  history.replaceState(null, "", `/games/${game.id}`);
  open(game);
}

/** @param {Game} game as it is at this moment */
function hearGame(game) {
  receive(game);
  setClock(game.version, game.clock?.left_ms ?? null);
}

/** @param {any} message */
function hear(message) {
  if (message.type === "clock") setClock(message.version, message.left_ms);
  else if (message.type === "presence") company.showPresence(message);
  else if (message.type === "phrase") company.showPhrase(message);
  else if (message.type === "rematch" && latest?.seat !== null) rematch.notice(message.game);
  else if (message.type === "error") showBriefly(message.message);
}

/**
 * The socket's time is the fresh one: an answer that was asked for again holds the time of old.
 * @param {number} version
 * @param {number | null} left_ms
 */
function setClock(version, left_ms) {
  if (latest?.version !== version || !latest.clock || !latest.view) return;
  clocks.show({ ...latest, clock: { ...latest.clock, left_ms } });
}

/** @param {Game} game */
function receive(game) {
  if (game.id !== latest?.id || game.version < latest.version) return;
  document.body.classList.toggle("at-table", Boolean(game.view));
  if (!game.view) {
    // A seat that was given up took its seed with it, whichever tab or device did it.
    if (latest.role === "opponent" && game.role !== "opponent") noteSeatGivenUp(game.id);
    latest = game;
    offer.show(game);
  } else if (source) source.receive(game);
  else sit(game);
}

/** @param {Game} game */
function sit(game) {
  const isPlayer = game.seat !== null;
  const receipt = receiptFor(game);
  const isNew = isPlayer && receipt !== undefined && !receipt.witnessed;
  const isOld = !isNew && game.outcome !== null;
  const seating = companyOf(game);
  // The history keeps this through the reload that follows a sign-out elsewhere.
  if (isPlayer) history.replaceState({ seatedAt: game.id }, "");
  else if (history.state?.seatedAt === game.id && !game.outcome) showSignedOut(true);
  offer.hide();
  scrollTo(0, 0);
  if (isPlayer && !game.outcome) noteTable(game.id);
  source = siteSource(game, socket, note);
  const seen = { ...(isPlayer ? source : { follow: source.follow }), ...seating };
  /** @param {Game} ended */
  const end = (ended) => {
    result.show(ended, seen, isOld);
    showRatingChange(ended);
  };
  find("#table-tally").textContent = tallyOf(game);
  table.open(game, { ...seen, end }, isNew);
  company.seat(game, seating.names);
  if (isNew) alertPlayer(_("The game has begun"));
  note(game);
}

/**
 * What cannot wait for the cards to come to rest.
 * @param {Game} game
 */
function note(game) {
  if (game.id !== latest?.id || game.version < latest.version) return;
  const isNews = game.version > latest.version && game.seat !== null;
  if (game === latest || game.version > latest.version) clocks.show(game);
  latest = game;
  if (isNews && game.outcome) alertPlayer(_("The game is over"));
  else if (isNews && game.view.legal.length) alertPlayer(_("Your turn"));
  if (game.rematch && game.seat !== null) rematch.notice(game.rematch);
}

async function route() {
  noteTable(null); // so that the game being left is up to date before a call names it
  const path = location.pathname; // the player may go Back before the answer comes
  try {
    await loadProfile();
    const game = await get(`/games/${path.split("/")[2]}`);
    if (location.pathname === path) open(game);
  } catch (error) {
    const message = messageOf(error);
    if (location.pathname === path) find("#connection").textContent = message;
  }
}

addEventListener("popstate", route);
onInbox(followPairing);
onDoubtOfTime(() => {
  if (latest && !latest.outcome) {
    get(`/games/${latest.id}`).then(hearGame, messageOf);
  }
});
route();
