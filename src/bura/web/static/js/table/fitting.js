// The measures that every layout of cards shares.

/** @typedef {{x: number, y: number, width: number, height: number}} Box x and y are its centre */

/**
 * @typedef {object} Place
 * @property {number} x
 * @property {number} y
 * @property {number} width
 * @property {number} angle in degrees
 * @property {number} layer
 * @property {boolean} [isBuried] under other cards, so not worth drawing
 * @property {boolean} [isHolding] among the cards to beat
 * @property {boolean} [isOutplayed] in the trick, and not among them
 */

export const TALLNESS = 1.4;
export const LAYERS = { stock: 1, pile: 40, hand: 100, trick: 200 };

/**
 * The widest card of which so many fit across and down the box.
 * @param {Box} box
 * @param {number} across
 * @param {number} down
 * @param {number} most
 */
export function fit(box, across, down, most) {
  return Math.min(box.width / across, box.height / (down * TALLNESS), most);
}

/**
 * @param {number} index
 * @param {number} count
 */
export const fromMiddle = (index, count) => index - (count - 1) / 2;
