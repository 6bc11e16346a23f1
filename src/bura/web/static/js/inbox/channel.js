// The player's one live channel, which every page follows: their money, offers and games.

import { messageOf } from "../api.js";
import { onDoubtOfTime } from "../countdown.js";
import { find } from "../dom.js";
import { follow } from "../live.js";
import { noteProfile } from "../player.js";
import { playerId } from "../session.js";
import { meetRival } from "./pairing.js";

/** @import {Inbox} from "../types.js" */
/** @import {Notice} from "./notice.js" */

/** @type {Inbox & {notice: Notice | null} | null} */
let latest = null;
/** @type {((inbox: Inbox, before: Inbox | null) => void)[]} */
const listeners = [];
let following = new AbortController();
/** @type {ReturnType<typeof follow> | null} */
let socket = null;
/** @type {string | null} */
let table = null;

export const myGames = () => latest?.games ?? [];

/** @param {(typeof listeners)[0]} listener */
export function onInbox(listener) {
  listeners.push(listener);
  if (latest) listener(latest, null);
}

/**
 * No call is shown for the game on this page, so the inbox need not be sent again at its moves.
 * @param {string | null} id of the game that the page is playing
 */
export function noteTable(id) {
  if (id === table) return;
  table = id;
  tellTable();
}

const tellTable = () => socket?.send({ type: "at", game: table });

function connect() {
  following.abort();
  following = new AbortController();
  if (!playerId()) return;
  /** @param {any} message */
  const hear = (message) => {
    if (message.type === "me") receive(message);
    else if (message.type === "roll_call") socket?.send({ type: "ping" });
    // If it is refused, the offer has ended or the site will call again.
    else if (message.type === "rival") meetRival(message.game).catch(messageOf);
  };
  socket = follow("/me", hear, following.signal, {
    matters: () => myGames().length > 0,
    onConnection: (isUp) => isUp && table && tellTable(),
  });
}

/** @param {Inbox & {notice: Notice | null}} inbox */
function receive(inbox) {
  // Most pages never have one, and need not load its script.
  if (inbox.notice || latest?.notice || !find("#notice-to-all").hidden) {
    import("./notice.js").then(({ showNotice }) => showNotice(latest?.notice)).catch(() => {});
  }
  const before = latest;
  latest = inbox;
  noteProfile(inbox);
  for (const listener of listeners) listener(inbox, before);
}

addEventListener("player", connect);
onDoubtOfTime(() => myGames().some(({ has_clock }) => has_clock) && connect());
connect();
