// The banner that calls a player, on any page, to whatever needs them most.

import { alertPlayer } from "../alert.js";
import { countDown } from "../countdown.js";
import { element, find } from "../dom.js";
import { minutesAndSeconds } from "../language.js";
import { recall, remember, showSetting } from "../storage.js";
import { sound } from "../table/sound.js";
import { SETTLE_MS } from "../taps.js";
import { onInbox } from "./channel.js";
import { endings, forgetEnding, noteEndings } from "./endings.js";
import { showList } from "./list.js";
import "./signed-out.js";
import { endOf, headlineOf, isCalled, mostUrgentFirst, termsOf, urgencyOf } from "./words.js";

/** @import {Inbox, Item} from "../types.js" */
/** @import {Ending} from "./endings.js" */

/**
 * @typedef {object} Call
 * @property {string} id of its game
 * @property {string} key the same until there is something new to say
 * @property {HTMLElement} words
 * @property {string} terms
 * @property {number} urgency
 * @property {string | null} follows the game whose result shows this offer of a rematch itself
 * @property {(() => number) | null} leftMs while the player's own clock runs
 */

const TICK_MS = 250;
const ON_THE_CLOCK = 3;
const MOST_DISMISSED = 100;

const banner = find("#call");
const list = /** @type {HTMLElement | null} */ (document.querySelector("#inbox"));

/** @type {Call[]} most urgent first */
let calls = [];
/** @type {Call | undefined} */
let shown;
let timer = 0;

const gameOnShow = () => /^\/games\/([^/]+)$/.exec(location.pathname)?.[1];

/** @param {Call} call */
const isElsewhere = ({ id, follows }) => id !== gameOnShow() && follows !== gameOnShow();

/** @returns {string[]} */
const dismissed = () => recall("dismissed", []);

/** @param {Item} item */
const needsPlayer = (item) => item.is_your_turn || item.role === "invited" || item.has_just_begun;

/**
 * @param {Inbox} inbox
 * @param {Inbox | null} before null as the page opens, when nothing is news
 */
async function hear(inbox, before) {
  const items = mostUrgentFirst(inbox.games);
  const known = new Set(calls.map(({ key }) => key));
  calls = items.filter((item) => needsPlayer(item) || item.has_clock).map(callTo);
  if (list) showList(list, inbox);
  const ending = noteEndings(inbox, gameOnShow());
  draw();
  if (before)
    ring(
      items
        .filter(needsPlayer)
        .map(callTo)
        .filter(({ key }) => !known.has(key)),
    );
  const ended = await ending;
  draw();
  if (before) ring(ended.map(callAbout));
}

/**
 * @param {Item} item
 * @returns {Call}
 */
const callTo = (item) => ({
  id: item.id,
  key: `${item.id} ${item.version}`,
  words: element("span", "", ...headlineOf(item)),
  terms: termsOf(item),
  urgency: urgencyOf(item),
  follows: item.role === "invited" ? item.rematch_of : null,
  leftMs: (item.has_clock && item.is_your_turn) || isCalled(item) ? countDown(item.left_ms) : null,
});

/**
 * @param {Ending} ending
 * @returns {Call}
 */
const callAbout = (ending) => ({
  id: ending.id,
  key: ending.id,
  words: element("span", "", endOf(ending)),
  terms: termsOf(ending),
  urgency: 0,
  follows: null,
  leftMs: null,
});

function mostPressing() {
  const isListed = Boolean(list?.offsetParent);
  const unlisted = calls.filter(({ urgency }) => !isListed || urgency >= ON_THE_CLOCK);
  const hidden = dismissed();
  return [...endings().map(callAbout), ...unlisted]
    .sort((a, b) => b.urgency - a.urgency)
    .find((call) => isElsewhere(call) && !hidden.includes(call.key));
}

function draw() {
  forgetEnding(gameOnShow());
  const call = mostPressing();
  const isSame = call?.key === shown?.key;
  shown = call;
  clearInterval(timer);
  banner.hidden = !call;
  if (!call) return;
  banner.classList.toggle("is-urgent", call.urgency >= ON_THE_CLOCK);
  find("a", banner).setAttribute("href", `/games/${call.id}`);
  find("button", banner).hidden = call.leftMs !== null; // or the game could be lost in silence
  // A screen reader says these again whenever they are replaced.
  if (!isSame) {
    find("strong", banner).replaceChildren(call.words);
    find("small", banner).textContent = call.terms;
  }
  const tick = () => {
    find("[role=timer]", banner).textContent = call.leftMs ? minutesAndSeconds(call.leftMs()) : "";
  };
  tick();
  if (call.leftMs) timer = setInterval(tick, TICK_MS);
}

/** @param {Call[]} news */
function ring(news) {
  const call = news.find(isElsewhere);
  if (!call) return;
  // Behind a dialog the banner cannot be tapped. A token is shown only once, so its dialog stays.
  if (call.leftMs)
    for (const dialog of document.querySelectorAll("dialog")) {
      if (dialog.id !== "token-dialog") dialog.close();
    }
  if (document.hidden) alertPlayer(call.words.textContent ?? "");
  else sound("alert");
}

find("button", banner).addEventListener("click", () => {
  if (shown) remember("dismissed", [shown.key, ...dismissed()].slice(0, MOST_DISMISSED));
  draw();
});
// The mute button lies under a banner's own, and must not take the second of two taps.
const stack = find(".calls");
stack.addEventListener("click", () => {
  stack.classList.add("is-shielding");
  setTimeout(() => stack.classList.remove("is-shielding"), SETTLE_MS);
});
showSetting(draw);
// Pages with a table change their address, and hide the list, without a load.
addEventListener("place", draw);
onInbox(hear);
