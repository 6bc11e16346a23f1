// Chances and judgements in the page's language.

import { element } from "../dom.js";
import { _ } from "../language.js";

/** @import {Stakes} from "./types.js" */

const LANGUAGE = document.documentElement.lang;

const MOST_DECIMALS = 3;

/** @type {Intl.NumberFormat[]} by decimals */
const fixed = [];
const fine = new Intl.NumberFormat(LANGUAGE, { style: "percent", maximumFractionDigits: 1 });
const signed = new Intl.NumberFormat(LANGUAGE, { style: "percent", signDisplay: "exceptZero" });

/**
 * @param {number} chance never rounded to a certainty that it is not
 * @param {number} decimals
 */
export function percent(chance, decimals = 0) {
  if (chance <= 0 || chance >= 1) return withDecimals(0).format(chance);
  const step = 0.01 / 10 ** decimals;
  return withDecimals(decimals).format(Math.min(1 - step, Math.max(step, chance)));
}

/** @param {number} decimals */
function withDecimals(decimals) {
  fixed[decimals] ??= new Intl.NumberFormat(LANGUAGE, {
    style: "percent",
    minimumFractionDigits: decimals,
  });
  return fixed[decimals];
}

/** @param {Stakes} [stakes] the less a deal can change, the more decimals tell its moves apart */
export function decimalsFor(stakes) {
  return stakes ? Math.min(MOST_DECIMALS, Math.floor(-Math.log10(stakes.swing)) + 1) : 0;
}

/** @param {number} chance */
export const toWholePercent = (chance) => Math.round(chance * 100) / 100 + 0; // adding 0 turns -0 into 0

/** @param {number} share */
export const finePercent = (share) => fine.format(share);

/** @param {number} change */
export const signedPercent = (change) => signed.format(change).replace("-", "−");

/**
 * @param {number} loss of win chance, never rounded to nothing
 * @param {Stakes} [stakes]
 */
export function lossFigure(loss, stakes) {
  const decimals = decimalsFor(stakes);
  const figure = stakes
    ? withDecimals(decimals).format(-Math.max(loss, 0.01 / 10 ** decimals))
    : fine.format(-Math.max(loss, 0.001));
  return element("bdi", "loss", figure.replace("-", "−"));
}

/** @param {string} grade */
export function gradeBadge(grade) {
  /** @type {Record<string, string>} */
  const names = {
    forced: _("Only move"),
    best: _("Best"),
    good: _("Good"),
    mistake: _("Mistake"),
    blunder: _("Blunder"),
  };
  return element("span", `grade is-${grade}`, names[grade] ?? grade);
}

/**
 * @param {string} kind
 * @returns {[name: string, advice: string]}
 */
export function mistakeWords(kind) {
  /** @type {Record<string, [string, string]>} */
  const words = {
    early_claim: [
      _("Claiming too soon"),
      _("Opponents discard their cheapest cards, so expect little from those face down."),
    ],
    missed_claim: [
      _("Waiting too long to claim"),
      _("A likely claim is often safer than another trick."),
    ],
    missed_beat: [
      _("Discarding instead of beating"),
      _("A trick brings the lead as well as points, and the leader chooses the suit."),
    ],
    needless_beat: [
      _("Beating instead of discarding"),
      _("A cheap trick is not always worth a strong card."),
    ],
    wrong_beat: [
      _("Beating with the wrong cards"),
      _("The cards that you beat with count for you. Weigh that against what you keep."),
    ],
    wrong_discard: [
      _("Discarding the wrong cards"),
      _("Weigh the points that you give away against the trumps and suits that you keep."),
    ],
    wrong_lead: [
      _("Leading the wrong cards"),
      _("Ask which cards could still beat your lead, and what they would take."),
    ],
    missed_molodka: [
      _("Passing over a Molodka"),
      _("A whole hand led together is very hard to beat."),
    ],
    needless_molodka: [
      _("Playing Molodka too readily"),
      _("Sometimes the led cards are worth more than the lead."),
    ],
    missed_raise: [
      _("Missing a raise"),
      _("Raise while you are well ahead and your opponent might still accept."),
    ],
    wrong_raise: [
      _("Raising too readily"),
      _("A raise puts more at risk, and hands the next one to your opponent."),
    ],
    wrong_accept: [
      _("Accepting instead of folding"),
      _("With little hope in the deal, give up what it is worth before it costs more."),
    ],
    wrong_fold: [
      _("Folding instead of accepting"),
      _("A fold loses the deal for certain, so even an underdog often does better to play on."),
    ],
    missed_counter_raise: [
      _("Missing a raise in return"),
      _("Raise again when you are the favourite, or when a loss would end the match anyway."),
    ],
    wrong_counter_raise: [
      _("Raising in return too readily"),
      _("Whoever raised usually holds good cards. Accepting keeps the next raise for you."),
    ],
  };
  return words[kind] ?? [kind, ""];
}
