// Chances and judgements in the page's language.

import { element } from "../dom.js";
import { _ } from "../language.js";

const LANGUAGE = document.documentElement.lang;

const whole = new Intl.NumberFormat(LANGUAGE, { style: "percent" });
const fine = new Intl.NumberFormat(LANGUAGE, { style: "percent", maximumFractionDigits: 1 });
const signed = new Intl.NumberFormat(LANGUAGE, { style: "percent", signDisplay: "exceptZero" });

/** @param {number} chance never rounded to a certainty that it is not */
export function percent(chance) {
  return whole.format(chance > 0 && chance < 1 ? Math.min(0.99, Math.max(0.01, chance)) : chance);
}

/** @param {number} share */
export const finePercent = (share) => fine.format(share);

/** @param {number} change */
export const signedPercent = (change) => signed.format(change).replace("-", "−");

/** @param {number} loss of win chance, never rounded to nothing */
export function lossFigure(loss) {
  return element("bdi", "loss", fine.format(-Math.max(loss, 0.001)).replace("-", "−"));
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
      _("A trick brings the lead as well as points, and you need the lead to claim."),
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
      _("Three cards led together are very hard to beat."),
    ],
    needless_molodka: [
      _("Playing Molodka too readily"),
      _("Sometimes the led cards are worth more than the lead."),
    ],
  };
  return words[kind] ?? [kind, ""];
}
