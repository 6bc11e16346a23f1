// The banner that calls a player, on any page, to whatever needs them most.

import { alertPlayer } from "../alert.js";
import { countDown } from "../countdown.js";
import { find } from "../dom.js";
import { minutesAndSeconds } from "../language.js";
import { recall, remember, showSetting } from "../storage.js";
import { sound } from "../table/sound.js";
import { onInbox } from "./channel.js";
import { showList } from "./list.js";
import "./signed-out.js";
import { endOf, headlineOf, mostUrgentFirst, termsOf, urgencyOf } from "./words.js";

/** @import {Inbox, Item} from "../types.js" */

/**
 * @typedef {object} Call
 * @property {string} key the same until there is something new to say
 * @property {Item} item
 * @property {() => (Node | string)[]} words
 * @property {number} urgency
 * @property {(() => number) | null} leftMs while the player's own clock runs
 */

const TICK_MS = 250;
const ON_THE_CLOCK = 3;
const MOST_DISMISSED = 100;

const banner = find("#call");
const list = /** @type {HTMLElement | null} */ (document.querySelector("#inbox"));

/** @type {Call[]} most urgent first */
let calls = [];
/** @type {Call[]} of what ended while this page was open */
let endings = [];
/** @type {Call | undefined} */
let shown;
let timer = 0;

const gameOnShow = () => /^\/games\/([^/]+)$/.exec(location.pathname)?.[1];

/** @returns {string[]} */
const dismissed = () => recall("dismissed", []);

/**
 * @param {Inbox} inbox
 * @param {Inbox | null} before
 */
function hear(inbox, before) {
  const known = new Set(calls.map(({ key }) => key));
  calls = mostUrgentFirst(inbox.games).filter(isWorthACall).map(callOf);
  const fresh = calls.filter(({ key }) => !known.has(key));
  // An offer that was given up for a game needs no word of its own.
  const isSeatedInstead = fresh.some(({ item }) => item.status === "playing" && item.version === 1);
  const ended = (before?.games ?? [])
    .filter(({ id }) => id !== gameOnShow() && !inbox.games.some((item) => item.id === id))
    .filter(({ role, status }) => role !== "invited" && !(isSeatedInstead && status === "open"))
    .map((item) => ({ ...callOf(item), key: item.id, words: () => endOf(item), ...PASSED }));
  endings = [...ended, ...endings];
  if (list) showList(list, inbox);
  draw();
  const news = [...fresh, ...ended].find((call) => !isOnShowHere(call) && !isOwnOffer(call));
  if (before && news) ring(news);
}

const PASSED = { urgency: 0, leftMs: null };

/** @param {Item} item */
const isWorthACall = (item) =>
  urgencyOf(item) > 0 || item.has_clock || (item.status === "playing" && item.version === 1);

/** @param {Call} call */
const isOwnOffer = ({ item }) => item.status === "open" && item.role === "creator";

/** @param {Call} call */
const isOnShowHere = ({ item }) =>
  item.id === gameOnShow() || (item.role === "invited" && item.rematch_of === gameOnShow());

/**
 * @param {Item} item
 * @returns {Call}
 */
function callOf(item) {
  return {
    key: `${item.id} ${item.version}`,
    item,
    words: () => headlineOf(item),
    urgency: urgencyOf(item),
    leftMs: item.has_clock && item.is_your_turn ? countDown(item.left_ms) : null,
  };
}

function draw() {
  const isListed = Boolean(list?.offsetParent);
  const unlisted = calls.filter(({ urgency }) => !isListed || urgency >= ON_THE_CLOCK);
  const [urgent, quiet] = [true, false].map((is) =>
    unlisted.filter((call) => call.urgency > 0 === is),
  );
  const hidden = dismissed();
  const call = [...urgent, ...endings, ...quiet].find(
    (each) => !isOnShowHere(each) && !hidden.includes(each.key),
  );
  if (call === shown) return;
  const isSame = call?.key === shown?.key;
  shown = call;
  clearInterval(timer);
  banner.hidden = !call;
  if (!call) return;
  banner.classList.toggle("is-urgent", call.urgency >= ON_THE_CLOCK);
  find("a", banner).setAttribute("href", `/games/${call.item.id}`);
  // A screen reader says it again whenever it is replaced.
  if (!isSame) find("strong", banner).replaceChildren(...call.words());
  find("small", banner).textContent = termsOf(call.item);
  const tick = () => {
    find("[role=timer]", banner).textContent = call.leftMs ? minutesAndSeconds(call.leftMs()) : "";
  };
  tick();
  if (call.leftMs) timer = setInterval(tick, TICK_MS);
}

/** @param {Call} call */
function ring({ words, item }) {
  if (item.status === "playing" && item.version > 1 && !item.is_your_turn) return;
  if (!document.hidden) sound("alert");
  alertPlayer(
    words()
      .map((part) => (typeof part === "string" ? part : part.textContent))
      .join(""),
  );
}

find("button", banner).addEventListener("click", () => {
  if (shown) remember("dismissed", [shown.key, ...dismissed()].slice(0, MOST_DISMISSED));
  draw();
});
showSetting(draw);
// Pages with a table change their address, and hide the list, without a load.
addEventListener("place", draw);
onInbox(hear);
