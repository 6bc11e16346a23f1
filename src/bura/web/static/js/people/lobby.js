// "/lobby": offers, people and running games as they change, and quick pairing by stake.

import { element, find, showRows } from "../dom.js";
import { myGames, onInbox } from "../inbox/channel.js";
import { seek } from "../inbox/pairing.js";
import { termsOf } from "../inbox/words.js";
import { _, ngettext, weave } from "../language.js";
import { label } from "../person.js";
import { playerId } from "../session.js";
import { inOneLine } from "../terms.js";
import { followLobby, rated } from "./lobby-feed.js";
import { challengeOr, showOnline } from "./online.js";
import { openStakePage } from "./stake-page.js";

/** @import {Listed, Lobby, OnShow} from "./lobby-feed.js" */

/** @type {Lobby | null} */
let lobby = null;

/** @param {{id: string}} game */
const isMine = ({ id }) => myGames().some((item) => item.id === id);

/** @param {Listed} offer */
function offerRow(offer) {
  const { id, creator, rules, empty_seats } = offer;
  const isHost = myGames().some((item) => item.id === id && item.role === "creator");
  const who = element("strong", "", ...(isHost ? [_("Your offer")] : rated(creator)));
  const room = ngettext("{count} seat is free", "{count} seats are free", empty_seats);
  const terms = inOneLine(termsOf(offer), (rules.seats ?? 2) > 2 ? room : "");
  const button = element("span", "button", isMine(offer) ? _("Go to it") : _("See the offer"));
  return { id, parts: [who, element("span", "quiet", terms), button] };
}

/** @param {OnShow} game */
function gameRow(game) {
  const parts = [
    element("strong", "", ...titleOf(game.players.map(label))),
    element("span", "quiet", termsOf(game)),
    element("span", "button", isMine(game) ? _("Go to it") : _("Watch")),
  ];
  return { id: game.id, parts };
}

/** @param {HTMLElement[]} names by seat */
function titleOf(names) {
  if (names.length === 3) return names.flatMap((name, seat) => (seat ? [" · ", name] : [name]));
  const [first, second] = [0, 1].map((seat) => {
    const pair = { first: names[seat], second: names[seat + 2] };
    return pair.second
      ? element("span", "", ...weave(_("{first} and {second}"), pair))
      : pair.first;
  });
  return weave(_("{first} against {second}"), { first, second });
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
  showOnline(lobby.online);
  find("#lobby").setAttribute("aria-busy", "false");
}

/** @param {Lobby} heard */
function hear(heard) {
  lobby = heard;
  draw();
}

await openStakePage(challengeOr((terms, commitment) => seek(terms, commitment, myGames)));
onInbox(draw);
if (playerId()) followLobby(hear, new AbortController().signal);
