// Whom a sentence is about: you, your side, your opponent, or somebody by name.

import { element } from "../dom.js";
import { _, weave } from "../language.js";

/** @import {Source, View} from "../types.js" */

/**
 * @typedef {object} Voice
 * @property {number} me the seat at the bottom
 * @property {number[]} sides by seat
 * @property {(string | null)[]} named whose moves are told by name, and not as "you" or "your opponent"
 */

/**
 * @param {View} view
 * @param {Pick<Source, "names" | "act">} source
 * @returns {Voice}
 */
export function voiceOf({ seat: me, form: { sides } }, { names = [], act }) {
  if (!act) return { me, sides, named: names };
  const named = sides.length > 2 ? names.map((name, seat) => (seat === me ? null : name)) : [];
  return { me, sides, named };
}

/**
 * @param {Voice} voice
 * @param {number} seat
 */
export const isYou = ({ me, named }, seat) => seat === me && !named[seat];

/**
 * @param {Voice} voice
 * @param {number} side
 */
export const isYourSide = (voice, side) => isYou(voice, voice.me) && voice.sides[voice.me] === side;

/** @param {Pick<Voice, "sides">} voice */
export const hasPartners = ({ sides }) => new Set(sides).size < sides.length;

/**
 * @param {Pick<Voice, "sides">} voice
 * @param {number} side
 */
export const seatsOf = ({ sides }, side) =>
  [...sides.keys()].filter((seat) => sides[seat] === side);

/** @param {Pick<Voice, "me" | "sides">} voice every seat in the order of play, the bottom one first */
export const seatsInOrder = ({ me, sides }) =>
  sides.map((_side, step) => (me + step) % sides.length);

/** @param {Pick<Voice, "me" | "sides">} voice */
export const sidesInOrder = (voice) => [
  ...new Set(seatsInOrder(voice).map((seat) => voice.sides[seat])),
];

/**
 * @param {Voice} voice
 * @param {number} side
 * @param {string[]} names by seat, as the plates show them
 */
export function nameOfSide(voice, side, names) {
  const [first, second] = seatsOf(voice, side).map((seat) => names[seat]);
  if (!second) return first;
  if (isYou(voice, voice.me)) return isYourSide(voice, side) ? _("We") : _("They");
  return _("{first} and {second}", { first: isolated(first), second: isolated(second) });
}

/** @param {string | null} name for plain text, where it may run the other way */
export const isolated = (name) => `\u2068${name}\u2069`;

/**
 * A translated sentence with that seat's player in place of {name}.
 * @param {string} sentence
 * @param {Voice} voice
 * @param {number} seat
 * @param {Record<string, Node>} nodes for its other places
 */
export function about(sentence, { named }, seat, nodes = {}) {
  const name = element("bdi", "", named[seat] ?? _("Your opponent"));
  return weave(sentence, { name, ...nodes });
}

/**
 * The same for several players, in place of {names}.
 * @param {string} sentence
 * @param {Voice} voice
 * @param {number[]} seats two of them
 */
export function aboutBoth(sentence, { named }, seats) {
  const [first, second] = seats.map((seat) => element("bdi", "", named[seat] ?? _("You")));
  const names = element("span", "", ...weave(_("{first} and {second}"), { first, second }));
  return weave(sentence, { names });
}

/**
 * Whichever of the sentences suits that side.
 * @param {{you: string, one: string, yours: string, two: string}} sentences `yours` is a partnership's
 * @param {Voice} voice
 * @param {number} side
 */
export function aboutSide({ you, one, yours, two }, voice, side) {
  const seats = seatsOf(voice, side);
  if (isYourSide(voice, side)) return [seats.length > 1 ? yours : you];
  return seats.length > 1 ? aboutBoth(two, voice, seats) : about(one, voice, seats[0]);
}
