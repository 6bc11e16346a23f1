// Playing the computer: the stake box at "/", and a game at "/games/ID".

import { get, messageOf } from "./api.js";
import { find } from "./dom.js";
import { GameSocket } from "./game-socket.js";
import { loadProfile, startGame } from "./player.js";
import { botOf, companyOf } from "./seating.js";
import { siteSource } from "./site-source.js";
import { StakeBox } from "./stake-box.js";
import { recall, remember } from "./storage.js";
import { ResultPanel } from "./table/result.js";
import { Table } from "./table/table.js";
import { countGame, tallyOf } from "./tally.js";

/** @import {Game, Profile, Terms} from "./types.js" */

const MOST_LOOKED_AT = 6;

const stakeBox = new StakeBox(deal);
const table = new Table();
const result = new ResultPanel({
  again: (game, commitment) =>
    deal({ opponent: botOf(game), stake: game.stake, rules: game.view.rules }, commitment),
  leave() {
    history.pushState(null, "", "/");
    route();
  },
});
let following = new AbortController();

/**
 * @param {Terms} terms
 * @param {string} commitment
 */
async function deal(terms, commitment) {
  const game = await startGame("/games", terms, commitment);
  history[isAtTable() ? "replaceState" : "pushState"](null, "", `/games/${game.id}`);
  sit(game, true);
}

/**
 * @param {Game} game
 * @param {boolean} isNew
 */
function sit(game, isNew) {
  reveal(true);
  following = new AbortController();
  /** @type {GameSocket | null} */
  const socket = game.outcome
    ? null
    : new GameSocket(game, (next) => source.receive(next), following.signal);
  const source = { ...siteSource(game, socket), ...companyOf(game) };
  const isOld = !isNew && game.outcome !== null;
  /** @param {Game} ended */
  const end = (ended) => {
    if (!isOld) countGame(ended);
    result.show(ended, source, isOld);
    if (isOld || !recall("climbing", false)) return;
    // The result is whole without this line, if the network is away.
    import("./rung.js").then(
      ({ showRung }) => showRung(ended),
      () => {},
    );
  };
  find("#table-tally").textContent = tallyOf(game);
  table.open(game, { ...source, end }, isNew);
}

/** @param {boolean} atTable */
function reveal(atTable) {
  following.abort();
  result.hide();
  find("#rung").hidden = true;
  document.body.classList.toggle("at-table", atTable);
  find("#front").hidden = atTable;
  if (atTable) scrollTo(0, 0);
  else table.close();
  dispatchEvent(new Event("place"));
}

const isAtTable = () => document.body.classList.contains("at-table");

/**
 * The running game against the computer, if any. Those with people are only listed.
 * @param {Profile} profile
 */
async function gameToResume({ unfinished }) {
  /** @type {Game[]} */
  const games = await Promise.all(
    unfinished.slice(0, MOST_LOOKED_AT).map((id) => get(`/games/${id}`)),
  );
  return games.find(({ kind, outcome }) => kind === "computer" && !outcome);
}

/** Show what the address names. The front page leads back to a game that is still running. */
async function route() {
  const path = location.pathname; // the player may go Back before the answer comes
  try {
    const id = path.split("/")[2];
    if (!id) reveal(false);
    const game = id ? await get(`/games/${id}`) : await gameToResume(await loadProfile());
    if (!game || location.pathname !== path) return;
    if (!id) history.replaceState(null, "", `/games/${game.id}`);
    sit(game, false);
  } catch (error) {
    const message = messageOf(error);
    if (location.pathname !== path) return;
    if (location.pathname !== "/") {
      history.replaceState(null, "", "/");
      reveal(false);
      await loadProfile().catch(messageOf);
    }
    stakeBox.refuse(message);
  }
}

find("#first-lesson").hidden = recall("terms", null) !== null;
if (new URLSearchParams(location.search).has("ladder")) remember("climbing", true);
addEventListener("popstate", route);
// Another tab may have begun a game.
document.addEventListener("visibilitychange", () => document.hidden || isAtTable() || route());
route();
