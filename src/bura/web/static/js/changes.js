// A game's socket may send only what differs from the version that it sent before.

/** @import {DealEvent, Game, View} from "./types.js" */

/**
 * @typedef {object} Change
 * @property {number} from
 * @property {number} version
 * @property {Partial<Game>} game the fields that differ
 * @property {Partial<View>} view the same, with the whole history in a new deal
 * @property {DealEvent[]} events those that the history has gained
 */

/**
 * @param {Game} old
 * @param {Change} change
 * @returns {Game | null} null if the change is from another version
 */
export function applyChange(old, { from, version, game, view, events }) {
  if (from !== old.version) return null;
  const history = [...old.view.history, ...events];
  return { ...old, ...game, version, view: { ...old.view, history, ...view } };
}
