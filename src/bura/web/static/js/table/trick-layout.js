// Fit a trick's cards into the middle of the table.

import { fit, fromMiddle, LAYERS, TALLNESS } from "./fitting.js";
import { placeOf } from "./places.js";

/** @import {Box, Place} from "./fitting.js" */
/** @import {Part, Scene} from "./scene.js" */

const MOST_PAIRED = 3;
const LEAST_STEP = 0.4; // in card widths: enough to show a corner
const MOST_STEP = 0.7;
const GAP = 0.22;
const MARGIN = GAP / 2;
const FLATTER = 0.87; // a flatter shape shows less well whose cards are whose

/**
 * Ways to lay each seat's cards in front of it, as a column and a row in card heights. A lower row
 * may cover the foot of the one above, and never its corners.
 * @type {Record<number, Record<string, [column: number, row: number]>[]>}
 */
const SHAPES = {
  2: [
    { their: [0, -0.4], my: [0, 0.4] },
    { their: [0.5, 0], my: [-0.5, 0] },
  ],
  3: [
    { next: [-0.5, -0.45], last: [0.5, -0.45], my: [0, 0.45] },
    { next: [-1, -0.15], last: [1, -0.15], my: [0, 0.15] },
  ],
  4: [
    { their: [0, -0.76], next: [-0.5, 0], last: [0.5, 0], my: [0, 0.76] },
    { their: [0, -0.53], next: [-1, 0], last: [1, 0], my: [0, 0.53] },
    { next: [-1.5, 0], their: [-0.5, -0.05], last: [0.5, 0], my: [1.5, 0.05] },
  ],
};

/**
 * @param {Scene} scene
 * @param {Box} box
 * @param {Part} part of the trick
 * @param {number} inward -1 where the page runs from right to left
 * @returns {(index: number, count: number) => Place}
 */
export function inTrick(scene, box, part, inward) {
  const seats = scene.sides.length;
  if (seats === 2 && part.pieces.length <= MOST_PAIRED) {
    return (index, count) => paired(box, index, count, part !== scene.trick[0]);
  }
  const steps = part.pieces.length - 1;
  const [{ shape, width, columns }] = SHAPES[seats]
    .map((shape, rank) => {
      const [columns, rows] = [0, 1].map(
        (axis) => 2 * Math.max(...Object.values(shape).map((at) => at[axis])),
      );
      const width = fit(
        box,
        (columns + 1) * (1 + LEAST_STEP * steps + GAP) - MARGIN,
        rows + 1.06,
        110,
      );
      return { shape, width, columns, merit: width * FLATTER ** rank };
    })
    .sort((a, b) => b.merit - a.merit);
  // Room that is left over lets the cards lie further apart.
  const room = (box.width / width + MARGIN) / (columns + 1) - GAP - 1;
  const step = Math.min(MOST_STEP, room / Math.max(steps, 1));
  const [column, row] = shape[placeOf(scene, part.seat)];
  const isHolding = part === scene.holder;
  return (index, count) => ({
    x:
      box.x +
      (inward * column * (1 + step * steps + GAP) + fromMiddle(index, count) * step) * width,
    y: box.y + row * width * TALLNESS,
    width,
    angle: 0,
    layer: LAYERS.trick + 10 * (1 + Math.sign(row)) + index,
    isHolding,
    isOutplayed: !isHolding,
  });
}

/**
 * Each answering card lies on the one that it answers.
 * @type {(box: Box, index: number, count: number, isAnswer: boolean) => Place}
 */
function paired(box, index, count, isAnswer) {
  const width = fit(box, Math.max(count, 2) * 1.3 + 0.08, 1.26, 124);
  const shift = isAnswer ? 1 : -1;
  return {
    x: box.x + (fromMiddle(index, count) * 1.3 + shift * 0.135) * width,
    y: box.y + shift * width * 0.13,
    width,
    angle: isAnswer ? 4 : -2,
    layer: LAYERS.trick + (isAnswer ? 10 : 0) + index,
  };
}
