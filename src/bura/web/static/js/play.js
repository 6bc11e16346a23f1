// The playing page: the stake box at "/", and a game at "/games/ID".

import { get, messageOf } from "./api.js";
import { find } from "./dom.js";
import { loadProfile, startGame } from "./player.js";
import { siteSource } from "./site-source.js";
import { StakeBox } from "./stake-box.js";
import { ResultPanel } from "./table/result.js";
import { Table } from "./table/table.js";

/** @import {Game, Terms} from "./types.js" */

const stakeBox = new StakeBox(deal);
const table = new Table();
const result = new ResultPanel({
  deal,
  leave() {
    history.pushState(null, "", "/");
    route();
  },
});

/**
 * @param {Terms} terms
 * @param {string} commitment
 */
async function deal(terms, commitment) {
  const game = await startGame(terms, commitment, stakeBox.luckyWord);
  history[isAtTable() ? "replaceState" : "pushState"](null, "", `/games/${game.id}`);
  sit(game, true);
}

/**
 * @param {Game} game
 * @param {boolean} isNew
 */
function sit(game, isNew) {
  reveal(true);
  const source = siteSource(game, (ended) => ended.outcome && result.show(ended, ended.outcome));
  table.open(game, source, isNew);
}

/** @param {boolean} atTable */
function reveal(atTable) {
  document.body.classList.toggle("at-table", atTable);
  result.hide();
  find("#front").hidden = atTable;
  if (atTable) scrollTo(0, 0);
  else table.close();
}

const isAtTable = () => document.body.classList.contains("at-table");

/** Show what the address names. The front page leads back to a game that is still running. */
async function route() {
  try {
    let id = location.pathname.split("/")[2];
    if (!id) {
      reveal(false);
      const profile = await loadProfile();
      if (isAtTable()) return;
      stakeBox.show(profile);
      id = profile.unfinished[0];
      if (!id) return;
      history.replaceState(null, "", `/games/${id}`);
    }
    sit(await get(`/games/${id}`), false);
  } catch (error) {
    stakeBox.refuse(messageOf(error));
    if (location.pathname === "/") return;
    history.replaceState(null, "", "/");
    reveal(false);
    await loadProfile().then((profile) => stakeBox.show(profile), messageOf);
  }
}

addEventListener("popstate", route);
// Another tab may have used the commitment, or begun a game.
document.addEventListener("visibilitychange", () => document.hidden || isAtTable() || route());
route();
