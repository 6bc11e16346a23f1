// The short "fair deal" line, which opens to the whole commitment.

import { find } from "../dom.js";

const SHOWN_DIGITS = 8;

/**
 * @param {string} id as given to the template's `fair_line`
 * @param {string} commitment
 */
export function showCommitment(id, commitment) {
  find(`#${id}`).textContent = commitment;
  find(`#${id}-short`).textContent = commitment && `${commitment.slice(0, SHOWN_DIGITS)}…`;
}
