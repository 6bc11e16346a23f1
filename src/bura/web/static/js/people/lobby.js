// "/lobby": open offers and running games as they change, and quick pairing by stake.

import { Refusal } from "../api.js";
import { element, find } from "../dom.js";
import { _, hundredthsOf, ngettext, number, rials, weave } from "../language.js";
import { follow } from "../live.js";
import { joinGame, startGame } from "../player.js";
import { label } from "./person.js";
import { openStakePage } from "./stake-page.js";

/** @import {Game, Person, Terms} from "../types.js" */

const PAIRING_TRIES = 3;

/**
 * Take an open offer at this stake, or make one. Somebody else may be quicker to the seat.
 * @param {Terms} terms
 * @param {string} commitment
 */
async function pair({ stake, rules }, commitment) {
  for (let tries = 1; ; tries += 1) {
    const game = await startGame("/pairings", { stake, rules }, commitment);
    try {
      return game.role === "creator" ? game : await joinGame(game);
    } catch (error) {
      const isGone = error instanceof Refusal && error.code === "offer_gone";
      if (!isGone || tries === PAIRING_TRIES) throw error;
    }
  }
}

/**
 * Rows that stay are not made again, so they keep the focus and do not move under a finger.
 * @template {{id: string}} Item
 * @param {HTMLElement} list
 * @param {Item[]} items
 * @param {(item: Item) => Node[]} partsOf
 */
function showRows(list, items, partsOf) {
  const wanted = new Map(items.map((item) => [item.id, item]));
  for (const row of list.querySelectorAll("li")) {
    if (!wanted.delete(row.dataset.game ?? "")) row.remove();
  }
  for (const item of wanted.values()) {
    const link = element("a", "", ...partsOf(item));
    link.setAttribute("href", `/games/${item.id}`);
    list.appendChild(element("li", "", link)).dataset.game = item.id;
  }
}

/** @param {Game} offer */
function offerParts({ creator, stake, rules }) {
  const who = element("strong", "", label(creator));
  if (creator.rating != null) who.append(element("span", "rating", number(creator.rating)));
  const terms = element("span", "quiet", rials(hundredthsOf(stake)));
  if (rules.bura_wins === "trick") terms.append(" — ", _("Bura wins only the trick"));
  return [who, terms, element("span", "button", _("See the offer"))];
}

/** @param {{id: string, stake: string, players: Person[]}} game */
function gameParts({ players, stake }) {
  const names = { first: label(players[0]), second: label(players[1]) };
  return [
    element("strong", "", ...weave(_("{first} against {second}"), names)),
    element("span", "quiet", rials(hundredthsOf(stake))),
    element("span", "button", _("Watch")),
  ];
}

/** @param {{type: string, offers: Game[], games: Parameters<typeof gameParts>[0][]}} message */
function showLobby({ type, offers, games }) {
  if (type !== "lobby") return;
  showRows(find("#offers"), offers, offerParts);
  showRows(find("#running"), games, gameParts);
  find("#offer-count").textContent = offers.length
    ? ngettext("{count} offer is open", "{count} offers are open", offers.length)
    : _("No offer is open");
  find("#lobby").setAttribute("aria-busy", "false");
}

await openStakePage(pair);
follow("/lobby", showLobby, new AbortController().signal);
