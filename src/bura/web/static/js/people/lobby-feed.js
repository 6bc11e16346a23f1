// The lobby as this player sees it: everybody is sent the same one, so the page drops the blocked.

import { get, messageOf } from "../api.js";
import { element } from "../dom.js";
import { _, number } from "../language.js";
import { follow } from "../live.js";
import { label } from "../person.js";

/** @import {Game, Person, Rules} from "../types.js" */

/** @typedef {Person & {rating: number | null, is_provisional: boolean}} Rated */
/** @typedef {Pick<Game, "id" | "stake" | "rules">} Summary */
/** @typedef {Summary & {creator: Rated, empty_seats: number}} Listed */
/** @typedef {Summary & {players: Person[]}} OnShow */
/** @typedef {Rated & {name: string, is_playing: boolean}} Member */
/** @typedef {{players: Member[], unlisted: number, guests: number}} Online */
/** @typedef {{offers: Listed[], games: OnShow[], online: Online}} Lobby */

/**
 * @param {(lobby: Lobby) => void} show
 * @param {AbortSignal} signal
 */
export function followLobby(show, signal) {
  /** @type {Lobby | undefined} */
  let lobby;
  /** @type {(string | null)[] | undefined} */
  let blocked;

  /** @param {Person} person */
  const isWelcome = ({ name }) => !blocked?.includes(name);
  const tell = () => {
    if (!lobby || !blocked || signal.aborted) return;
    const offers = lobby.offers.filter(({ creator }) => isWelcome(creator));
    const players = lobby.online.players.filter(isWelcome);
    show({ ...lobby, offers, online: { ...lobby.online, players } });
  };
  const readBlocks = async () => {
    blocked = (await get("/me/privacy").catch(messageOf)).blocked ?? blocked ?? [];
    tell();
  };
  /** @param {any} message */
  const hear = (message) => {
    if (message.type === "change") lobby = changed(message.from ? lobby : undefined, message);
    else if (message.type === "lobby") lobby = message;
    else return;
    tell();
  };

  // A profile, where one blocks, may have been open in another tab or be left by the Back button.
  document.addEventListener("visibilitychange", () => document.hidden || readBlocks(), { signal });
  readBlocks();
  follow("/lobby", hear, signal, { query: () => ({ changes: "true" }) });
}

/**
 * @param {Lobby | undefined} old
 * @param {{rules: Rules[], unlisted: number, guests: number} & Record<string, any>} change
 * @returns {Lobby}
 */
export function changed(old, { rules, offers, games, players, unlisted, guests }) {
  return {
    offers: merged(old?.offers, offers, ([id, stake, index, empty_seats, ...creator]) => {
      return { id, stake, rules: rules[index], creator: readRated(creator), empty_seats };
    }),
    games: merged(old?.games, games, ([id, stake, index, ...seated]) => {
      return { id, stake, rules: rules[index], players: seated.map(readPerson) };
    }),
    online: {
      players: merged(old?.online.players, players, ([isPlaying, ...member]) => {
        return { ...readRated(member), is_playing: Boolean(isPlaying) };
      }),
      unlisted,
      guests,
    },
  };
}

/**
 * @template T
 * @param {T[] | undefined} old
 * @param {(number | any[])[] | undefined} rows each new, or an index into the old
 * @param {(row: any[]) => T} read
 */
function merged(old = [], rows, read) {
  return rows?.map((row) => (typeof row === "number" ? old[row] : read(row))) ?? old;
}

/** @param {any[]} row */
const readPerson = ([name, isBot]) => ({ name, is_bot: Boolean(isBot) });

/** @param {any[]} row */
function readRated(row) {
  const [rating = null, isProvisional] = row.slice(2);
  return { ...readPerson(row), rating, is_provisional: Boolean(isProvisional) };
}

/** @param {Rated} person */
export function rated(person) {
  if (person.rating === null) return [label(person)];
  const rating = number(person.rating);
  const words = person.is_provisional ? _("{rating}?", { rating }) : rating;
  const mark = element("span", "rating", words);
  if (person.is_provisional) mark.title = _("Provisional rating");
  return [label(person), mark];
}
