// Where each seat sits. You are at the bottom, play goes round from there, and a partner is opposite.

import { find } from "../dom.js";
import { seatsInOrder } from "./voice.js";

/** @import {Voice} from "./voice.js" */

/** @type {Record<number, string[]>} by how many seats there are */
const PLACES = {
  2: ["my", "their"],
  3: ["my", "next", "last"],
  4: ["my", "next", "their", "last"],
};

/**
 * @param {Pick<Voice, "me" | "sides">} voice
 * @param {number} seat
 */
export const placeOf = (voice, seat) =>
  PLACES[voice.sides.length][seatsInOrder(voice).indexOf(seat)];

/**
 * A side's pile lies by the first of its seats.
 * @param {Pick<Voice, "me" | "sides">} voice
 * @param {number} side
 */
export const placeOfSide = (voice, side) =>
  placeOf(voice, seatsInOrder(voice).find((seat) => voice.sides[seat] === side) ?? voice.me);

/**
 * @param {Pick<Voice, "me" | "sides">} voice
 * @param {number} seat
 */
export const plateOf = (voice, seat) => find(`#${placeOf(voice, seat)}-plate`);
