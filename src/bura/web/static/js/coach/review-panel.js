// Beside the replay: the move on show, and once the coach has judged the game, all that it found.

import { element, find, findAll } from "../dom.js";
import { _, number, weave } from "../language.js";
import { scoreSheet } from "../table/score-sheet.js";
import { actionLabel } from "./actions.js";
import { Chart } from "./chart.js";
import { choiceList } from "./choices.js";
import { luckAndSkill, scoreTable } from "./summary.js";
import { finePercent, gradeBadge, lossFigure, mistakeWords, percent } from "./words.js";

/** @import {Decision, MatchReview, Review, SeatSummary} from "./types.js" */
/** @import {Viewer} from "./viewer.js" */
/** @typedef {Decision & {deal: number}} Placed */

export class ReviewPanel {
  #viewer;
  /** @type {Review[]} by deal */
  #reviews = [];
  /** @type {SeatSummary[] | null} */
  #wholeMatch = null;
  /** The deal and the seat that the list, the graph and the summary were drawn for. */
  #drawnFor = "";
  #moveCursor = () => {};

  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.#viewer = viewer;
    find("#cut-short").hidden = viewer.replay.ended !== "unfinished";
    find("#house-rule").hidden = viewer.replay.views[0].rules.bura_wins !== "trick";
    const hasMoves = viewer.deals.length > 1 || viewer.last > 0;
    for (const part of findAll("[data-needs-moves]")) part.hidden = !hasMoves;
    for (const part of findAll("[data-for-matches]")) part.hidden = !viewer.replay.deals;
    viewer.addEventListener("change", () => this.#draw());
    find("#next-mistake").addEventListener("click", () => {
      const mistakes = this.#mistakes();
      const isLater = (/** @type {Placed} */ { deal, index }) =>
        (deal - viewer.dealIndex || index - viewer.stop) > 0;
      this.#goTo(mistakes.find(isLater) ?? mistakes[0]);
    });
    this.#draw();
  }

  /** @param {Review | MatchReview} review */
  add(review) {
    const viewer = this.#viewer;
    this.#reviews = "deals" in review ? review.deals.map((deal) => deal.review) : [review];
    this.#wholeMatch = "deals" in review ? review.seats : null;
    this.#drawnFor = "";
    find("#review-status").textContent = "";
    find("#parts").hidden = false;
    this.#draw();
    const costliest = this.#costliest();
    if (costliest && !viewer.isPlaced && !viewer.isDealPlaced) this.#goTo(costliest);
  }

  get #review() {
    return this.#reviews.at(this.#viewer.dealIndex);
  }

  /** @returns {Placed[]} those of the seat on show, over every deal */
  #decisions() {
    const all = this.#reviews.flatMap(({ decisions }, deal) =>
      decisions.map((decision) => ({ ...decision, deal })),
    );
    return all.filter(({ seat }) => seat === this.#viewer.seat);
  }

  /** @param {number} stop a raise and its answer are not judged */
  #decisionAt(stop) {
    return this.#review?.decisions.find(({ index }) => index === stop);
  }

  /** The move that lost the seat on show the most, if any lost it anything. */
  #costliest() {
    const costly = this.#decisions().filter(({ loss }) => loss > 0);
    return costly.sort((a, b) => b.loss - a.loss).at(0);
  }

  /** @param {Placed} decision */
  #goTo({ index, deal }) {
    this.#viewer.go(index, deal);
    this.#bringIntoSight();
  }

  #bringIntoSight() {
    for (const part of findAll("#place, .reasons")) part.scrollIntoView({ block: "nearest" });
  }

  #draw() {
    const { stop, seat, last, dealIndex, replay } = this.#viewer;
    if (this.#drawnFor !== `${dealIndex} ${seat}`) {
      this.#drawnFor = `${dealIndex} ${seat}`;
      this.#listMoves();
      if (replay.deals) this.#listDeals();
      if (this.#review) this.#drawWholeDeal(this.#review, seat);
    }
    this.#moveCursor();
    for (const [index, button] of findAll("#moves button").entries()) {
      button.setAttribute("aria-current", index === stop ? "step" : "false");
    }
    const place = stop < last ? _("Move {move} of {last}", { move: stop + 1, last }) : _("The end");
    find("#place").textContent = place;
    find("#slider").setAttribute("aria-valuetext", place);
    find("#headline").replaceChildren(...(stop < last ? this.#moveWords(stop) : this.#endWords()));
    const decision = this.#decisionAt(stop);
    find("#judgement").replaceChildren(...(decision ? this.#judgement(decision) : []));
  }

  /** @param {number} stop */
  #moveWords(stop) {
    const { stops, actions } = this.#viewer.deal;
    const who = element("bdi", "who-moved", this.#viewer.nameOf(stops[stop].turn ?? 0));
    const decision = this.#decisionAt(stop);
    const words = [who, " ", actionLabel(actions[stop]), " "];
    if (!decision) return words;
    const loss = decision.loss ? [lossFigure(decision.loss), " "] : [];
    return [...words, element("span", "marks", ...loss, gradeBadge(decision.grade))];
  }

  #endWords() {
    const { deal, deals, replay } = this.#viewer;
    const words = this.#endingWords(deal);
    // The game may also have been given up after its last deal was over.
    const isGivenUp = deal === deals.at(-1) && deal.ended !== replay.ended;
    return [element("span", "", ...words, " ", ...(isGivenUp ? this.#endingWords(replay) : []))];
  }

  /** @param {{ended: string, winner: number | null}} ending */
  #endingWords({ ended, winner }) {
    if (ended === "unfinished") return [_("The record stops here.")];
    if (winner === null) return [_("A draw: the cards ran out.")];
    /** @type {Record<string, string>} */
    const ways = {
      claim: _("The claim was true."),
      false_claim: _("The claim was false."),
      bura: _("Bura ended the deal."),
      moscow: _("Moscow ended the deal."),
      folded: _("The loser folded."),
      resigned: _("The loser resigned."),
      timeout: _("The loser ran out of time."),
    };
    const name = element("bdi", "", this.#viewer.nameOf(winner));
    const won =
      winner === this.#viewer.replay.seat ? [_("You won.")] : weave(_("{name} won."), { name });
    return [...won, " ", ways[ended]];
  }

  /** @param {Decision} decision */
  #judgement(decision) {
    const { choices, action, mistake, loss, grade } = decision;
    const list = choiceList(choices, action, (cards) => this.#viewer.raise(cards));
    const values = { loss: finePercent(loss), kind: mistakeWords(mistake ?? "")[0] };
    const worst = this.#costliest();
    const isWorst = worst?.deal === this.#viewer.dealIndex && worst.index === decision.index;
    const rank = isWorst ? [_("The costliest move."), " "] : [];
    if (mistake)
      return [element("p", "cost", ...rank, _("{kind}: {loss} of win chance lost.", values)), list];
    if (grade !== "good") return [list];
    return [
      element("p", "quiet", ...rank, _("Too close to the best for the coach to be sure.")),
      list,
    ];
  }

  /**
   * @param {Review} review
   * @param {number} seat
   */
  #drawWholeDeal(review, seat) {
    const viewer = this.#viewer;
    const curve = review.curve.map((chance) => (seat ? 1 - chance : chance));
    // A fold, a resignation or a timeout takes the line to the result.
    const { forfeit } = review.seats[seat];
    if (forfeit) curve.push(forfeit > 0 ? 1 : 0);
    const scale = { count: curve.length, ticks: [0, 0.5, 1], write: percent };
    const chances = curve.map(percent).join(" ");
    const chart = new Chart(scale, _("Win chance, move by move: {chances}", { chances }));
    chart.line(curve, 0.5);
    for (const { index, mistake, seat: whose } of review.decisions) {
      if (mistake) chart.pin(whose === seat ? "dot is-mistake" : "dot", index, curve[index]);
    }
    const cursor = chart.pin("cursor", 0, 0);
    chart.onPick((stop) => viewer.go(stop));
    this.#moveCursor = () => {
      const index = viewer.stop < viewer.last ? viewer.stop : curve.length - 1;
      chart.move(cursor, index, curve[index]);
      find("#chance-now").textContent = percent(curve[index]);
    };
    find("#course").hidden = !viewer.last;
    for (const whose of findAll("[data-whose]")) whose.textContent = viewer.nameOf(seat);
    find("#graph").replaceChildren(chart.node);
    find("#next-mistake").hidden = !this.#mistakes().length;
    find("#luck-and-skill").replaceChildren(luckAndSkill(review.seats[seat], viewer.deal.ended));
    const sides = [seat, 1 - seat].map((each) => ({
      name: viewer.nameOf(each),
      ...(this.#wholeMatch ?? review.seats)[each],
    }));
    find("#scores").replaceChildren(scoreTable(sides));
  }

  #mistakes() {
    return this.#decisions().filter(({ mistake }) => mistake);
  }

  #listDeals() {
    const viewer = this.#viewer;
    const hadFocus = find("#deals").contains(document.activeElement);
    const rows = [viewer.seat, 1 - viewer.seat].map((side) => ({
      side,
      name: viewer.nameOf(side),
    }));
    const deals = viewer.deals.map(({ views }) => views[0]);
    const sheet = scoreSheet(deals, rows, (deal) => {
      const button = element("button");
      button.setAttribute("aria-current", String(deal - 1 === viewer.dealIndex));
      button.addEventListener("click", () => viewer.go(0, deal - 1));
      return button;
    });
    const box = find("#deals");
    box.replaceChildren(sheet);
    const current = find("#deals [aria-current=true]");
    // Not `scrollIntoView`, which would also scroll the page away from the cards.
    const middle = box.getBoundingClientRect().left + box.clientWidth / 2;
    box.scrollLeft += current.getBoundingClientRect().left - middle;
    if (hadFocus) current.focus();
  }

  #listMoves() {
    const items = this.#viewer.deal.actions.map((_action, stop) => {
      const count = element("span", "count", number(stop + 1));
      const button = element("button", "", count, " ", ...this.#moveWords(stop));
      button.addEventListener("click", () => {
        this.#viewer.go(stop);
        this.#bringIntoSight();
      });
      return element("li", "", button);
    });
    find("#moves").replaceChildren(...items);
  }
}
