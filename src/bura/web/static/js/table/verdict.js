// An outcome in words: who won, why, and what was paid.

import { element } from "../dom.js";
import { _, hundredthsOf, points, rials, weave } from "../language.js";
import { isMatch } from "../terms.js";
import { about, aboutBoth, aboutSide, hasPartners, isYou } from "./voice.js";

/** @import {Game, Outcome, View} from "../types.js" */
/** @import {Voice} from "./voice.js" */

/**
 * The seats that did best in a finished deal, or none if it was drawn.
 * @param {View} view
 */
export function winnersOfDeal({ form, result, score, score_before }) {
  const seats = [...form.sides.keys()];
  const winners = seats.filter((seat) => {
    const side = form.sides[seat];
    return form.has_penalties ? score[side] === score_before[side] : side === result?.winner;
  });
  return winners.length < seats.length ? winners : [];
}

/**
 * @param {number[]} winners seats
 * @param {Voice} voice
 */
export function verdictOf(winners, voice) {
  if (!winners.length) return "draw";
  return isYou(voice, voice.me) && !winners.includes(voice.me) ? "lost" : "won";
}

/**
 * @param {Outcome} outcome
 * @param {Voice} voice
 * @param {boolean} ofMatch
 */
export function titleOf({ winners }, voice, ofMatch) {
  const verdict = verdictOf(winners, voice);
  if (verdict === "draw") return [_("A draw")];
  if (verdict === "lost") return [ofMatch ? _("You lose the match") : _("You lose")];
  if (isYou(voice, voice.me)) {
    if (winners.length === 1) return [ofMatch ? _("You win the match!") : _("You win!")];
    return [hasPartners(voice) ? _("Your side wins!") : _("You share the win!")];
  }
  if (winners.length > 1) return aboutBoth(_("{names} win"), voice, winners);
  return about(ofMatch ? _("{name} wins the match") : _("{name} wins"), voice, winners[0]);
}

/**
 * @param {View} view
 * @param {{winner: number | null, reason: string, forfeited_by?: number | null}} ending of the deal, or of the game
 * @param {Voice} voice
 */
export function whyOf(view, { winner, reason, forfeited_by }, voice) {
  if (["counted", "reached", "exhausted"].includes(reason)) return byPoints(view, winner, voice);
  // The others end with the deed that they are named for, or with the trick that a Bura takes.
  const seat = forfeited_by ?? view.history[view.history.length - 1].seat;
  const pile = { points: points(view.result?.points[voice.sides[seat]] ?? 0), target: view.target };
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
    bura:
      view.form.hand_size === 3
        ? [
            _("Your Bura, three trumps, wins whatever the points."),
            _("{name} wins with Bura, three trumps, whatever the points."),
          ]
        : [
            _("You hold only trumps, which win whatever the points."),
            _("{name} holds only trumps, which win whatever the points."),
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
 * @param {View} view
 * @param {number | null} winner a side
 * @param {Voice} voice
 */
function byPoints({ form, rules, result }, winner, voice) {
  if (form.deal_end === "claim") return [_("The cards ran out, and nobody claimed.")];
  if (form.has_penalties && isMatch(rules)) return [_("The fewest penalties win the match.")];
  const most = { points: points(Math.max(...(result?.points ?? [0]))) };
  if (winner === null) return [_("The best piles are level: {points}.", most)];
  const sentences = {
    you: _("You took {points}.", most),
    yours: _("Your side took {points}.", most),
    one: _("{name} took {points}.", most),
    two: _("{names} took {points}.", most),
  };
  return aboutSide(sentences, voice, winner);
}

/**
 * @param {Game} game
 * @param {Outcome} outcome
 * @param {"won" | "lost" | "draw"} verdict
 */
export function paymentOf({ stake, seats }, { payout, winners }, verdict) {
  const whole = seats
    ? _("You are paid all the stakes: {amount}.")
    : _("You are paid both stakes: {amount}.");
  const sentence = {
    won: winners.length > 1 ? _("Your share of the stakes: {amount}.") : whole,
    lost: _("You lose your stake: {amount}."),
    draw: _("Your stake is returned: {amount}."),
  }[verdict];
  const amount = rials(hundredthsOf(verdict === "lost" ? stake : payout));
  return weave(sentence, { amount: element("b", "", amount) });
}
