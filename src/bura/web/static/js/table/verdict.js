// An outcome in words: who won, why, and what was paid.

import { element } from "../dom.js";
import { _, hundredthsOf, points, rials, weave } from "../language.js";
import { about, isYou } from "./voice.js";

/** @import {Game, Outcome, View} from "../types.js" */
/** @import {Voice} from "./voice.js" */

const BY_THE_LOSER = ["false_claim", "folded", "resigned", "timeout"];

/**
 * @param {{winner: number | null}} ending
 * @param {Voice} voice
 */
export function verdictOf({ winner }, voice) {
  if (winner === null) return "draw";
  return isYou(voice, 1 - winner) ? "lost" : "won";
}

/**
 * @param {Outcome} outcome
 * @param {Voice} voice
 * @param {boolean} isMatch
 */
export function titleOf({ winner }, voice, isMatch) {
  if (winner === null) return [_("A draw")];
  if (isMatch) {
    if (isYou(voice, winner)) return [_("You win the match!")];
    if (isYou(voice, 1 - winner)) return [_("You lose the match")];
    return about(_("{name} wins the match"), voice, winner);
  }
  if (isYou(voice, winner)) return [_("You win!")];
  return isYou(voice, 1 - winner) ? [_("You lose")] : about(_("{name} wins"), voice, winner);
}

/**
 * @param {View} view
 * @param {{winner: number | null, reason: string}} ending of the deal, or of the game
 * @param {Voice} voice
 */
export function whyOf(view, { winner, reason }, voice) {
  if (winner === null) return [_("The cards ran out, and nobody claimed.")];
  const seat = BY_THE_LOSER.includes(reason) ? 1 - winner : winner;
  const pile = { points: points(view.result?.points[seat] ?? 0), target: view.target };
  /** @type {Record<string, [yours: string, theirs: string]>} */
  const sentences = {
    claim: [
      _("Your claim was true: your pile holds {points}.", pile),
      _("{name} made a true claim: the pile holds {points}.", pile),
    ],
    false_claim: [
      _("Your claim was false: {points}, short of {target}.", pile),
      _("{name} made a false claim: {points}, short of {target}.", pile),
    ],
    bura: [
      _("Your Bura, three trumps, wins whatever the points."),
      _("{name} wins with Bura, three trumps, whatever the points."),
    ],
    moscow: [
      _("Your Moscow, three aces, wins at once."),
      _("{name} wins at once with Moscow, three aces."),
    ],
    folded: [_("You folded."), _("{name} folded.")],
    resigned: [_("You resigned."), _("{name} resigned.")],
    timeout: [_("You ran out of time."), _("{name} ran out of time.")],
  };
  return about(sentences[reason][isYou(voice, seat) ? 0 : 1], voice, seat);
}

/**
 * @param {Game} game
 * @param {Outcome} outcome
 * @param {"won" | "lost" | "draw"} verdict
 */
export function paymentOf({ stake }, { payout }, verdict) {
  const sentence = {
    won: _("You are paid both stakes: {amount}."),
    lost: _("You lose your stake: {amount}."),
    draw: _("Your stake is returned: {amount}."),
  }[verdict];
  const amount = rials(hundredthsOf(verdict === "lost" ? stake : payout));
  return weave(sentence, { amount: element("b", "", amount) });
}
