// Beside the replay: the move on show, and once the coach has judged the game, all that it found.

import { element, find, findAll } from "../dom.js";
import { _, number, weave } from "../language.js";
import { actionLabel } from "./actions.js";
import { Chart } from "./chart.js";
import { choiceList } from "./choices.js";
import { luckAndSkill, scoreTable } from "./summary.js";
import { finePercent, gradeBadge, lossFigure, mistakeWords, percent } from "./words.js";

/** @import {Decision, Review} from "./types.js" */
/** @import {Viewer} from "./viewer.js" */

export class ReviewPanel {
  #viewer;
  /** @type {Review | null} */
  #review = null;
  /** @type {number | null} the seat that the graph and the summary were drawn for */
  #drawnFor = null;
  #moveCursor = () => {};

  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.#viewer = viewer;
    find("#cut-short").hidden = viewer.replay.ended !== "unfinished";
    find("#house-rule").hidden = viewer.replay.views[0].rules.bura_wins !== "trick";
    for (const part of findAll("[data-needs-moves]")) part.hidden = !viewer.last;
    viewer.addEventListener("change", () => this.#draw());
    find("#next-mistake").addEventListener("click", () => {
      const stops = this.#mistakes().map(({ index }) => index);
      viewer.go(stops.find((stop) => stop > viewer.stop) ?? stops[0]);
      this.#bringIntoSight();
    });
    this.#listMoves();
    this.#draw();
  }

  /** @param {Review} review */
  add(review) {
    this.#review = review;
    find("#review-status").textContent = "";
    find("#parts").hidden = false;
    find("#course").hidden = !this.#viewer.last;
    this.#listMoves();
    this.#draw();
    const costliest = this.#costliest();
    if (!costliest || this.#viewer.isPlaced) return;
    this.#viewer.go(costliest.index);
    this.#bringIntoSight();
  }

  /** The move that lost the seat on show the most, if any lost it anything. */
  #costliest() {
    const decisions = this.#review?.decisions ?? [];
    const costly = decisions.filter(({ seat, loss }) => seat === this.#viewer.seat && loss > 0);
    return costly.sort((a, b) => b.loss - a.loss).at(0);
  }

  #bringIntoSight() {
    for (const part of findAll("#place, .reasons")) part.scrollIntoView({ block: "nearest" });
  }

  #draw() {
    const { stop, seat, last } = this.#viewer;
    if (this.#review && this.#drawnFor !== seat) this.#drawWholeGame(this.#review, seat);
    this.#moveCursor();
    for (const [index, button] of findAll("#moves button").entries()) {
      button.setAttribute("aria-current", index === stop ? "step" : "false");
    }
    const place = stop < last ? _("Move {move} of {last}", { move: stop + 1, last }) : _("The end");
    find("#place").textContent = place;
    find("#slider").setAttribute("aria-valuetext", place);
    find("#headline").replaceChildren(...(stop < last ? this.#moveWords(stop) : this.#endWords()));
    const decision = this.#review?.decisions[stop];
    find("#judgement").replaceChildren(...(decision ? this.#judgement(decision) : []));
  }

  /** @param {number} stop */
  #moveWords(stop) {
    const { stops, actions } = this.#viewer.replay;
    const who = element("bdi", "who-moved", this.#viewer.nameOf(stops[stop].turn ?? 0));
    const decision = this.#review?.decisions[stop];
    const words = [who, " ", actionLabel(actions[stop]), " "];
    if (!decision) return words;
    const loss = decision.loss ? [lossFigure(decision.loss), " "] : [];
    return [...words, element("span", "marks", ...loss, gradeBadge(decision.grade))];
  }

  #endWords() {
    const { ended, winner, seat } = this.#viewer.replay;
    if (ended === "unfinished") return [_("The record stops here.")];
    if (winner === null) return [_("A draw: the cards ran out.")];
    /** @type {Record<string, string>} */
    const ways = {
      claim: _("The claim was true."),
      false_claim: _("The claim was false."),
      bura: _("Bura ended the game."),
      moscow: _("Moscow ended the game."),
      resigned: _("The loser resigned."),
      timeout: _("The loser ran out of time."),
    };
    const name = element("bdi", "", this.#viewer.nameOf(winner));
    const won = winner === seat ? [_("You won.")] : weave(_("{name} won."), { name });
    return [element("span", "", ...won, " ", ways[ended])];
  }

  /** @param {Decision} decision */
  #judgement(decision) {
    const { choices, action, mistake, loss, grade } = decision;
    const list = choiceList(choices, action, (cards) => this.#viewer.raise(cards));
    const values = { loss: finePercent(loss), kind: mistakeWords(mistake ?? "")[0] };
    const rank = decision === this.#costliest() ? [_("The costliest move."), " "] : [];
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
  #drawWholeGame(review, seat) {
    const viewer = this.#viewer;
    const curve = review.curve.map((chance) => (seat ? 1 - chance : chance));
    // A resignation or a timeout is no move, but it takes the line to the result.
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
    this.#drawnFor = seat;
    for (const whose of findAll("[data-whose]")) whose.textContent = viewer.nameOf(seat);
    find("#graph").replaceChildren(chart.node);
    find("#next-mistake").hidden = !this.#mistakes().length;
    find("#luck-and-skill").replaceChildren(luckAndSkill(review.seats[seat], viewer.replay.ended));
    const sides = [seat, 1 - seat].map((each) => ({
      name: viewer.nameOf(each),
      ...review.seats[each],
    }));
    find("#scores").replaceChildren(scoreTable(sides));
  }

  #mistakes() {
    const decisions = this.#review?.decisions ?? [];
    return decisions.filter(({ seat, mistake }) => mistake && seat === this.#viewer.seat);
  }

  #listMoves() {
    const items = this.#viewer.replay.actions.map((_action, stop) => {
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
