// A review of any format, as the page asks about it.

import { isMatch } from "../terms.js";

/** @import {Rules} from "../types.js" */
/** @import {Decision, MatchReview, Review} from "./types.js" */
/** @typedef {Decision & {deal: number}} Placed */

/** The formats before this judge a deal as a game of its own, and leave its raises out. */
const FIRST_BY_MATCH = 3;

const ABOUT_RAISING = /_(raise|accept|fold)$/;

/** @param {Decision} decision one move may be both a missed raise and a wrong card */
export const faultsOf = ({ faults, mistake, grade, best, loss }) =>
  faults ?? (mistake ? [{ kind: mistake, grade, better: best, loss }] : []);

export class Findings {
  /** @type {Placed[]} */
  #decisions;

  /**
   * @param {Review | MatchReview} review
   * @param {Rules} rules
   */
  constructor(review, rules) {
    this.deals = "deals" in review ? review.deals.map((deal) => deal.review) : [review];
    this.seats = review.seats;
    /** Whether the chances are of winning the match, and not the deal. */
    this.isByMatch = review.format >= FIRST_BY_MATCH && isMatch(rules);
    this.#decisions = this.deals.flatMap(({ decisions }, deal) =>
      // A game of one deal has nothing else at stake.
      decisions.map((it) => ({ ...it, deal, stakes: this.isByMatch ? it.stakes : undefined })),
    );
  }

  /**
   * A side's win chance with all cards up: after the deal, and then after each action.
   * @param {number} deal
   * @param {number} side
   */
  curve(deal, side) {
    const { sides, curve } = this.deals[deal];
    return sides?.[side].curve ?? curve.map((chance) => (side ? 1 - chance : chance));
  }

  /**
   * @param {number} deal
   * @param {number} stop
   */
  decisionAt(deal, stop) {
    return this.#decisions.find((each) => each.deal === deal && each.index === stop);
  }

  /** @param {number} seat */
  mistakes(seat) {
    return this.#decisions.filter((each) => each.seat === seat && each.mistake);
  }

  /** @param {number} seat */
  countInRaising(seat) {
    const faults = this.mistakes(seat).flatMap(faultsOf);
    return faults.filter(({ kind }) => ABOUT_RAISING.test(kind)).length;
  }

  /** @param {number} seat the move that lost it the most, if any lost it anything */
  costliest(seat) {
    // A close call in a dear deal can outweigh a clear mistake in a cheap one, and teaches less.
    const clear = this.isByMatch ? this.mistakes(seat) : [];
    const costly = this.#decisions.filter((each) => each.seat === seat && each.loss > 0);
    return (clear.length ? clear : costly).sort((a, b) => b.loss - a.loss).at(0);
  }

  /**
   * Luck and skill, over whatever the chances are of winning.
   * @param {number} deal
   * @param {number} seat
   */
  balance(deal, seat) {
    return (this.isByMatch ? this : this.deals[deal]).seats[seat];
  }
}
