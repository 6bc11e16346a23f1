// For "Check this deal": the computer's moves, worked out again each from its own seat's view alone.

import { get, messageOf } from "../api.js";
import { chips, UNSEEN } from "../cards.js";
import { element, find } from "../dom.js";
import { receiptFor, theirActions } from "../fair/receipts.js";
import { _, weave } from "../language.js";
import { companyOf } from "../seating.js";
import { actionLabel } from "./actions.js";

/** @import {Game} from "../types.js" */
/** @typedef {{deal: number, seat: number, hand: string[], played: string, recomputed: string}} Move */

/**
 * @param {Game} game
 * @param {HTMLElement} list of the checks so far
 */
export async function addHonesty(game, list) {
  /** @type {{moves: Move[]} | string} */
  const answer = await get(`/games/${game.id}/honesty`).catch(messageOf);
  list.querySelector("#honesty")?.remove();
  if (typeof answer === "string") {
    list.append(step("unknown", answer));
  } else if (answer.moves.length || !wereWitnessed([], game)) {
    const { moves } = answer;
    const holds = moves.every((it) => it.played === it.recomputed) && wereWitnessed(moves, game);
    const claim = _(
      "Each of the computer's moves, {count} in all, follows from its own cards and what was public.",
      { count: moves.length },
    );
    list.append(step(holds ? "holds" : "fails", claim, ...evidence(moves, game)));
    if (holds) return;
    find("#check-verdict").dataset.state = "fails";
    find("#check-verdict").textContent = _("This deal does not check out. Keep the record.");
  }
}

/**
 * Whether these are the moves that the player saw the computer make.
 * @param {Move[]} moves
 * @param {Game} game
 */
function wereWitnessed(moves, game) {
  const last = game.view.deal_number;
  const agrees = (/** @type {number} */ deal, /** @type {string[]} */ seen) => {
    const made = moves.filter((move) => move.deal === deal);
    // Of an earlier deal, this browser may have missed the end.
    const isAll = deal < last || seen.length === made.length;
    return isAll && seen.every((action, index) => made[index] && isSame(action, made[index]));
  };
  const earlier = Object.entries(receiptFor(game)?.deals ?? {}).filter(([it]) => Number(it) < last);
  return (
    agrees(last, theirActions(game)) &&
    earlier.every(([it, { theirs }]) => agrees(Number(it), theirs))
  );
}

/**
 * @param {string} seen
 * @param {Move} move
 */
function isSame(seen, move) {
  const [[kind, ...cards], [named, ...played]] = [seen.split(" "), move.played.split(" ")];
  const laid = named === "molodka" ? move.hand : played;
  const areThose = cards.every((card) => card === UNSEEN || laid.includes(card));
  return kind === named && cards.length === laid.length && areThose;
}

/**
 * @param {Move[]} moves
 * @param {Game} game
 */
function evidence(moves, game) {
  const { names, computers } = companyOf(game);
  const items = moves.map(({ seat, hand, played, recomputed }) => {
    const nodes = {
      hand: chips(hand),
      played: actionLabel(played),
      recomputed: actionLabel(recomputed),
    };
    const words =
      played === recomputed
        ? _("Holding {hand}: {played}")
        : _("Holding {hand}: {played}, but its view gives: {recomputed}");
    const who = computers.length > 1 ? [element("bdi", "who-held", names[seat]), " · "] : [];
    return element("p", "", ...who, ...weave(words, nodes));
  });
  const caution = _(
    "Unlike the checks above, the site works this one out. The command below repeats it on your own computer.",
  );
  const listed = element(
    "details",
    "",
    element("summary", "", _("The computer's moves")),
    ...items,
  );
  return [element("p", "quiet", caution), listed];
}

/**
 * @param {"holds" | "fails" | "unknown"} state
 * @param {string} claim
 * @param {HTMLElement[]} more
 */
function step(state, claim, ...more) {
  const [sign, said] = {
    holds: ["✓", _("Yes")],
    fails: ["✗", _("No")],
    unknown: ["?", _("Unknown")],
  }[state];
  const mark = element("b", "", sign);
  mark.setAttribute("role", "img");
  mark.setAttribute("aria-label", said);
  const item = element("li", "", mark, element("div", "", claim, ...more));
  item.id = "honesty";
  item.dataset.state = state;
  return item;
}
