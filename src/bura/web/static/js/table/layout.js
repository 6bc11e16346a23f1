// Fit a scene's cards into the spots that the stylesheet marks out.

import { pointsOf } from "../cards.js";
import { fit, fromMiddle, LAYERS, TALLNESS } from "./fitting.js";
import { placeOf, placeOfSide } from "./places.js";
import { inTrick } from "./trick-layout.js";

/** @import {Box, Place} from "./fitting.js" */
/** @import {Piece, Scene} from "./scene.js" */

const SHOWN_OF_STOCK = 5;
const SHOWN_OF_PILE = 12;
const MOST_SIDE_BY_SIDE = 3; // a larger hand is held with its cards overlapping

/**
 * @param {Scene} scene
 * @param {Record<string, Box>} spots
 * @param {boolean} isRightToLeft
 * @returns {Map<Piece, Place>}
 */
export function arrange(scene, spots, isRightToLeft) {
  /** @type {Map<Piece, Place>} */
  const places = new Map();
  /** @type {(pieces: Piece[], place: (index: number, count: number) => Place) => void} */
  const put = (pieces, place) => {
    for (const [index, piece] of pieces.entries()) places.set(piece, place(index, pieces.length));
  };
  const [size, inward] = [scene.form.hand_size, isRightToLeft ? -1 : 1];

  for (const [seat, hand] of scene.hands.entries()) {
    const place = placeOf(scene, seat);
    const box = spots[`${place}Hand`];
    if (!scene.isEnding) {
      put(hand, (index, count) => (place === "my" ? inMyHand : inHand)(box, index, count, size));
      continue;
    }
    // Cards still on the table count for nobody, so they go back beside their owner's hand.
    const onTable = scene.trick.find((part) => part.seat === seat)?.pieces ?? [];
    // With nothing to count, as after a dealt Moscow, two hands get the room.
    const hasRoom = !scene.lastTrick && scene.hands.length === 2;
    put([...hand, ...onTable], (index, count) =>
      hasRoom ? spreadOut(spots[`${place}Pile`], index, count) : inRow(box, index, count, size),
    );
  }
  for (const [side, pile] of scene.piles.entries()) {
    const box = spots[`${placeOfSide(scene, side)}Pile`];
    if (!scene.isEnding) {
      put(pile, (index, count) => inPile(box, index, count));
      continue;
    }
    // Without a claim the piles grow long, so the cards that are worth nothing share one place.
    const blanks =
      scene.form.deal_end === "claim" ? [] : pile.filter(({ card }) => !pointsOf(card));
    const shown = [...blanks.slice(0, 1), ...pile.filter((piece) => !blanks.includes(piece))];
    put(blanks, () => ({ ...spreadOut(box, 0, shown.length), isBuried: true }));
    put(shown, (index, count) => spreadOut(box, index, count));
  }
  if (!scene.isEnding) {
    put(scene.stock, (index, count) =>
      inStock(spots.stock, index, count, scene.stock[index].isUp, inward),
    );
    for (const part of scene.trick) put(part.pieces, inTrick(scene, spots.trick, part, inward));
  }
  return places;
}

/** @param {Box} box */
export const stockCardHeight = (box) => TALLNESS * fit(box, 1.78, 1.3, 104);

/** @type {(box: Box, index: number, count: number, size: number) => Place} */
function inMyHand(box, index, count, size) {
  const [step, bend] = size > MOST_SIDE_BY_SIDE ? [0.72, 0.45] : [0.97, 1];
  const offset = fromMiddle(index, count);
  const width = fit(box, 1.16 + step * (size - 1), 1.16, 150);
  return {
    x: box.x + offset * width * step,
    y: box.y + width * 0.045 * (bend * offset) ** 2,
    width,
    angle: offset * bend * 4,
    layer: LAYERS.hand + index,
  };
}

/** @type {(box: Box, index: number, count: number, size: number) => Place} */
function inHand(box, index, count, size) {
  const [step, bend] = size > MOST_SIDE_BY_SIDE ? [0.36, 0.45] : [0.62, 1];
  const offset = fromMiddle(index, count);
  const width = fit(box, 1.36 + step * (size - 1), 1.12, 96);
  return {
    x: box.x + offset * width * step,
    y: box.y - width * 0.045 * (bend * offset) ** 2,
    width,
    angle: offset * bend * -7,
    layer: LAYERS.hand + index,
  };
}

/** @type {(box: Box, index: number, count: number) => Place} */
function inPile(box, index, count) {
  const width = fit(box, 1.5, 1.08, 90);
  // A fixed scatter, so that a card does not shift when the next one lands on it.
  const scatter = Math.sin(index * 2.4);
  return {
    x: box.x + scatter * width * 0.16,
    y: box.y,
    width,
    angle: scatter * 9,
    layer: LAYERS.pile + index,
    isBuried: index < count - SHOWN_OF_PILE,
  };
}

/** @type {(box: Box, index: number, count: number, isTrump: boolean, inward: number) => Place} */
function inStock(box, index, count, isTrump, inward) {
  const width = stockCardHeight(box) / TALLNESS;
  const layer = LAYERS.stock + index;
  // Turned so that the end that sticks out has its corner at the top.
  if (isTrump) return { x: box.x + inward * width * 0.18, y: box.y, width, angle: 90, layer };
  const rise = index * width * 0.0035;
  const isBuried = index % 6 !== 1 && index < count - SHOWN_OF_STOCK;
  return { x: box.x - inward * width * 0.36, y: box.y - rise, width, angle: 0, layer, isBuried };
}

/** @type {(box: Box, index: number, count: number, size: number) => Place} */
function inRow(box, index, count, size) {
  const step = size > MOST_SIDE_BY_SIDE ? 0.4 : 0.58;
  const width = fit(box, 1.04 + step * (size - 1), 1, 76);
  const x = box.x + fromMiddle(index, count) * width * step;
  return { x, y: box.y, width, angle: 0, layer: LAYERS.hand + index };
}

/**
 * A pile laid out to be counted, in as many rows as lets every corner show largest.
 * @type {(box: Box, index: number, count: number) => Place}
 */
function spreadOut(box, index, count) {
  const leastStep = 0.42;
  /** @param {number} rows */
  const widthIn = (rows) => fit(box, 1 + leastStep * (Math.ceil(count / rows) - 1), rows * 1.2, 92);
  const rows = widthIn(2) > widthIn(1) ? 2 : 1;
  const width = widthIn(rows);
  const perRow = Math.ceil(count / rows);
  const step = Math.min(width * 1.08, (box.width - width) / Math.max(perRow - 1, 1));
  return {
    x: box.x + fromMiddle(index % perRow, perRow) * step,
    y: box.y + (fromMiddle(Math.floor(index / perRow), rows) * 1.18 - 0.04) * width * TALLNESS,
    width,
    angle: 0,
    layer: LAYERS.pile + index,
  };
}
