// Who is online, each with a button that challenges them on the stake box's terms.

import { get, messageOf, showBriefly } from "../api.js";
import { find, findAll, showChildren } from "../dom.js";
import { chosenRules } from "../game-choice.js";
import { _, ngettext } from "../language.js";
import { onProfile, startGame } from "../player.js";
import { SETTLE_MS } from "../taps.js";
import { DEFAULT_GAME, gameNameOf, houseRuleOf, inOneLine, lengthOf } from "../terms.js";
import { difference } from "./likeness.js";
import { rated } from "./lobby-feed.js";

/** @import {Rules, Terms} from "../types.js" */
/** @import {Member, Online} from "./lobby-feed.js" */
/** @typedef {(terms: Terms, commitment: string) => Promise<{id: string}>} Offering */

const page = find(".welcome");
const template = /** @type {HTMLTemplateElement} */ (find("#member"));

/** @type {Online | null} */
let online = null;
/** @type {string | null} */
let myName = null;
/** @type {Map<string, Rules[]>} each bot's games of two, and none until the site has said */
const repertoires = new Map();
/** @type {WeakMap<HTMLElement, {place: number, timer: number}>} */
const arming = new WeakMap();

/** @param {Online} heard */
export function showOnline(heard) {
  online = heard;
  draw();
}

/**
 * The stake box's own button does `otherwise`. A Challenge button submits the same form.
 * @param {Offering} otherwise
 * @returns {Offering}
 */
export function challengeOr(otherwise) {
  /** @type {string | undefined} */
  let challenged;
  page.addEventListener(
    "click",
    ({ target }) => {
      const button = target instanceof Element ? target.closest("button") : null;
      const isBusy = find("#deal").getAttribute("aria-disabled") === "true";
      if (button && !isBusy) challenged = button.closest("li")?.dataset.name;
    },
    { capture: true },
  );
  return (terms, commitment) => {
    const [invite, { stake }] = [challenged, terms];
    if (!invite) return otherwise(terms, commitment);
    const challenge = { opponent: "friend", invite, stake, rules: rulesFor(invite), clock: true };
    return startGame("/games", challenge, commitment).catch((error) => {
      showBriefly(messageOf(error)); // the stake box, which says it too, may be out of sight
      if (repertoires.has(invite)) readRepertoire(invite);
      throw error;
    });
  };
}

/** A challenge is to a game of two. */
function wantedRules() {
  const rules = chosenRules(page);
  return rules.seats ? { ...rules, seats: 2 } : rules;
}

/**
 * @param {string} name
 * @returns {Partial<Rules> | undefined} for a bot, the nearest that it plays
 */
function rulesFor(name) {
  const [wanted, known] = [wantedRules(), repertoires.get(name)];
  if (!known) return wanted;
  return [...known].sort((a, b) => difference(a, wanted) - difference(b, wanted))[0];
}

/** @param {string} name */
async function readRepertoire(name) {
  repertoires.set(name, repertoires.get(name) ?? []);
  /** @type {{rules?: Rules[]}} */
  const { rules } = await get(`/players/${encodeURIComponent(name)}/rules`).catch(messageOf);
  const ofTwo = rules?.filter(({ seats = 2 }) => seats === 2);
  if (ofTwo) repertoires.set(name, ofTwo);
  draw();
}

/** @param {Partial<Rules>} rules */
const inFull = (rules) => inOneLine(gameNameOf(rules), lengthOf(rules), houseRuleOf(rules));

function draw() {
  if (!online) return;
  const { players, unlisted, guests } = online;
  const bots = players.filter(({ is_bot }) => is_bot);
  const people = players.filter(({ is_bot }) => !is_bot);
  for (const { name } of bots) if (!repertoires.has(name)) readRepertoire(name);
  showMembers(find("#people"), people);
  showMembers(find("#bots"), bots);
  const otherGuests = Math.max(0, myName ? guests : guests - 1);
  const listed = players.filter(({ name }) => name !== myName).length;
  const others = listed + unlisted + otherGuests;
  find("#others-online").textContent = inOneLine(
    unlisted ? ngettext("{count} more player", "{count} more players", unlisted) : "",
    otherGuests ? ngettext("{count} guest is here", "{count} guests are here", otherGuests) : "",
  );
  find("#online-count").textContent = others
    ? ngettext("{count} other is online", "{count} others are online", others)
    : _("Only you are online");
  find("#nobody-online").hidden = others > 0;
  find("#be-listed").hidden = Boolean(myName);
  find("#bots-title").hidden = !bots.length;
  find("#challenge-terms").hidden = !listed;
  find("[data-part=stake]").textContent = find("#stake-echo").textContent;
  find("[data-part=rules]").textContent = inFull(wantedRules());
  for (const button of findAll(".members button")) armOnceStill(button);
}

/**
 * Rows that stay keep their place and the focus, and those who come are added at the end.
 * @param {HTMLElement} list
 * @param {Member[]} members
 */
function showMembers(list, members) {
  const shown = new Map(findAll("li", list).map((row) => [row.dataset.name, row]));
  for (const member of members) {
    const fresh = () => /** @type {HTMLElement} */ (find("li", template.content).cloneNode(true));
    fill(shown.get(member.name) ?? list.appendChild(fresh()), member);
    shown.delete(member.name);
  }
  for (const gone of shown.values()) gone.remove();
}

/**
 * @param {HTMLElement} row
 * @param {Member} member
 */
function fill(row, member) {
  const { name, is_playing } = member;
  const [wanted, rules, isMe] = [wantedRules(), rulesFor(name), name === myName];
  const isOther = rules && difference(rules, wanted) > 0;
  const note = isOther ? _("Plays instead: {game}", { game: inFull(rules) }) : "";
  row.dataset.name = name;
  row.classList.toggle("is-playing", is_playing);
  row.classList.toggle("is-bare", !note && !is_playing);
  const link = find("a", row);
  link.setAttribute("href", `/players/${encodeURIComponent(name)}`);
  // The rating that is sent is the default game's, and says little of any other.
  showChildren(link, rated(wanted.name === DEFAULT_GAME ? member : { ...member, rating: null }));
  find("[data-part=status]", row).textContent = note;
  find("[data-part=playing]", row).hidden = !is_playing;
  find("[data-part=hide]", row).hidden = !isMe;
  find("button", row).hidden = isMe || !rules;
  find("button", row).setAttribute("aria-label", _("Challenge {name}", { name }));
}

/**
 * As taps.js does for the buttons that a page begins with: one that has just moved takes no tap.
 * @param {HTMLElement} button
 */
function armOnceStill(button) {
  const place = button.offsetTop;
  const before = arming.get(button);
  if (before?.place === place) return;
  clearTimeout(before?.timer);
  button.removeAttribute("data-armed");
  const timer = setTimeout(() => button.setAttribute("data-armed", ""), SETTLE_MS);
  arming.set(button, { place, timer });
}

onProfile(({ name }) => {
  myName = name;
  draw();
});
page.addEventListener("change", draw);
// The stake changes as it is typed, by its chips and with its unit, and its echo with each.
new MutationObserver(draw).observe(find("#stake-echo"), { childList: true });
