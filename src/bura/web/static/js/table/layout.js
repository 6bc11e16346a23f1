// Fit a scene's cards into the spots that the stylesheet marks out.

/** @import {Piece, Scene} from "./scene.js" */

/** @typedef {{x: number, y: number, width: number, height: number}} Box x and y are its centre */

/**
 * @typedef {object} Place
 * @property {number} x
 * @property {number} y
 * @property {number} width
 * @property {number} angle in degrees
 * @property {number} layer
 * @property {boolean} [isBuried] under other cards, so not worth drawing
 */

const TALLNESS = 1.4;
const LAYERS = { stock: 1, pile: 40, hand: 100, lead: 200, answer: 210 };
const SHOWN_OF_STOCK = 5;
const SHOWN_OF_PILE = 12;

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

  for (const seat of [0, 1]) {
    const isMine = seat === scene.me;
    const hand = isMine ? spots.myHand : spots.theirHand;
    const pile = isMine ? spots.myPile : spots.theirPile;
    if (scene.isEnding) {
      // Cards still on the table count for nobody, so they go back beside their owner's hand.
      const onTable = seat === scene.leader ? scene.lead : [];
      // With nothing to count, as after a dealt Moscow, the hands get the room.
      const [box, place] = scene.lastTrick ? [hand, inRow] : [pile, spreadOut];
      put([...scene.hands[seat], ...onTable], (index, count) => place(box, index, count));
      put(scene.piles[seat], (index, count) => spreadOut(pile, index, count));
    } else {
      put(scene.hands[seat], (index, count) => inHand(hand, index, count, isMine));
      put(scene.piles[seat], (index, count) => inPile(pile, index, count));
    }
  }
  if (!scene.isEnding) {
    put(scene.stock, (index, count) =>
      inStock(spots.stock, index, count, scene.stock[index].isUp, isRightToLeft ? -1 : 1),
    );
    put(scene.lead, (index, count) => inTrick(spots.trick, index, count, false));
    put(scene.answer, (index, count) => inTrick(spots.trick, index, count, true));
  }
  return places;
}

/** @param {Box} box */
export const stockCardHeight = (box) => TALLNESS * fit(box, 1.78, 1.3, 104);

/**
 * The widest card of which so many fit across and down the box.
 * @param {Box} box
 * @param {number} across
 * @param {number} down
 * @param {number} most
 */
function fit(box, across, down, most) {
  return Math.min(box.width / across, box.height / (down * TALLNESS), most);
}

/**
 * @param {number} index
 * @param {number} count
 */
const fromMiddle = (index, count) => index - (count - 1) / 2;

/** @type {(box: Box, index: number, count: number, isMine: boolean) => Place} */
function inHand(box, index, count, isMine) {
  const offset = fromMiddle(index, count);
  const width = isMine ? fit(box, 3.1, 1.16, 150) : fit(box, 2.6, 1.12, 96);
  const curve = isMine ? 1 : -1;
  return {
    x: box.x + offset * width * (isMine ? 0.97 : 0.62),
    y: box.y + curve * width * 0.045 * offset ** 2,
    width,
    angle: offset * curve * (isMine ? 4 : 7),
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

/** @type {(box: Box, index: number, count: number, isAnswer: boolean) => Place} */
function inTrick(box, index, count, isAnswer) {
  const width = fit(box, Math.max(count, 2) * 1.3 + 0.08, 1.26, 124);
  const shift = isAnswer ? 1 : -1;
  return {
    x: box.x + (fromMiddle(index, count) * 1.3 + shift * 0.135) * width,
    y: box.y + shift * width * 0.13,
    width,
    angle: isAnswer ? 4 : -2,
    layer: (isAnswer ? LAYERS.answer : LAYERS.lead) + index,
  };
}

/** @type {(box: Box, index: number, count: number) => Place} */
function inRow(box, index, count) {
  const width = fit(box, 2.2, 1, 76);
  const x = box.x + fromMiddle(index, count) * width * 0.58;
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
