// "/lobby": open offers and running games as they change, and quick pairing by stake.

import { element, find, showRows } from "../dom.js";
import { myGames, onInbox } from "../inbox/channel.js";
import { seek } from "../inbox/pairing.js";
import { termsOf } from "../inbox/words.js";
import { _, ngettext, number, weave } from "../language.js";
import { follow } from "../live.js";
import { label } from "../person.js";
import { playerId } from "../session.js";
import { openStakePage } from "./stake-page.js";

/** @import {Game, Person} from "../types.js" */

/** @typedef {Pick<Game, "id" | "stake" | "rules"> & {players: Person[]}} OnShow */

/** @type {{offers: Game[], games: OnShow[]} | null} */
let lobby = null;

/** @param {{id: string}} game */
const isMine = ({ id }) => myGames().some((item) => item.id === id);

/** @param {Game} offer */
function offerRow(offer) {
  const { id, creator } = offer;
  const who = element("strong", "", isMine(offer) ? _("Your offer") : label(creator));
  if (creator.rating != null) who.append(element("span", "rating", number(creator.rating)));
  const button = element("span", "button", isMine(offer) ? _("Go to it") : _("See the offer"));
  return { id, parts: [who, element("span", "quiet", termsOf(offer)), button] };
}

/** @param {OnShow} game */
function gameRow(game) {
  const names = { first: label(game.players[0]), second: label(game.players[1]) };
  const parts = [
    element("strong", "", ...weave(_("{first} against {second}"), names)),
    element("span", "quiet", termsOf(game)),
    element("span", "button", isMine(game) ? _("Go to it") : _("Watch")),
  ];
  return { id: game.id, parts };
}

function draw() {
  if (!lobby) return;
  showRows(find("#offers"), lobby.offers.map(offerRow));
  showRows(find("#running"), lobby.games.map(gameRow));
  const others = lobby.offers.filter((offer) => !isMine(offer)).length;
  find("#offer-count").textContent = others
    ? ngettext("{count} offer is open", "{count} offers are open", others)
    : lobby.offers.length
      ? _("Only your offer is open")
      : _("No offer is open");
  find("#lobby").setAttribute("aria-busy", "false");
}

/** @param {any} message */
function hear(message) {
  if (message.type !== "lobby") return;
  lobby = message;
  draw();
}

await openStakePage((terms, commitment) => seek(terms, commitment, myGames));
onInbox(draw);
if (playerId()) follow("/lobby", hear, new AbortController().signal);
