// Beside the replay: the move on show, and once the coach has judged the game, all that it found.

import { element, find, findAll } from "../dom.js";
import { _, number } from "../language.js";
import { hasPartners, seatsInOrder } from "../table/voice.js";
import { describe, gameOf, isMatch } from "../terms.js";
import { actionLabel } from "./actions.js";
import { choiceList, scrollToReasons } from "./choices.js";
import { drawCourse } from "./course.js";
import { listDeals } from "./deal-list.js";
import { countOf, endingWords } from "./ending.js";
import { Findings, faultsOf } from "./findings.js";
import { luckAndSkill, scoreTable } from "./summary.js";
import {
  decimalsFor,
  finePercent,
  gradeBadge,
  lossFigure,
  mistakeWords,
  percent,
} from "./words.js";

/** @import {Placed} from "./findings.js" */
/** @import {Fault, MatchReview, Review, Stakes} from "./types.js" */
/** @import {Viewer} from "./viewer.js" */

export class ReviewPanel {
  #viewer;
  #rules;
  /** @type {Findings | null} */
  #findings = null;
  /** The deal and the seat that the list, the graph and the summary were drawn for. */
  #drawnFor = "";
  #moveCursor = () => {};

  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.#viewer = viewer;
    this.#rules = viewer.rules;
    find("#cut-short").hidden = viewer.replay.ended !== "unfinished";
    find("#house-rule").hidden = this.#rules.bura_wins !== "trick";
    find("#game-played").textContent = gameOf(this.#rules) && describe(this.#rules);
    find("#partners-share").hidden = !hasPartners(viewer);
    if (viewer.sides.length > 2) find("#swap-seats").lastChild?.replaceWith(_("Next seat"));
    const hasMoves = viewer.deals.length > 1 || viewer.last > 0;
    for (const part of findAll("[data-needs-moves]")) part.hidden = !hasMoves;
    find("#match").hidden = !isMatch(this.#rules);
    viewer.addEventListener("change", () => this.#draw());
    find("#next-mistake").addEventListener("click", () =>
      this.#goToNext(this.#findings?.mistakes(viewer.seat) ?? []),
    );
    this.#draw();
  }

  /** @param {Review | MatchReview} review */
  add(review) {
    const viewer = this.#viewer;
    const findings = new Findings(review, this.#rules);
    this.#findings = findings;
    this.#drawnFor = "";
    find("#review-status").textContent = "";
    find("#parts").hidden = false;
    find("#outdated").hidden = findings.isByMatch || !isMatch(this.#rules);
    const measure = findings.isByMatch ? "match" : "deal";
    for (const part of findAll("[data-by]")) part.hidden = part.dataset.by !== measure;
    this.#draw();
    const costliest = findings.costliest(viewer.seat);
    if (costliest && !viewer.isPlaced && !viewer.isDealPlaced) this.#goTo(costliest);
  }

  /** @param {Placed[]} mistakes of which the first follows the last */
  #goToNext(mistakes) {
    const { dealIndex, stop } = this.#viewer;
    const isLater = (/** @type {Placed} */ { deal, index }) =>
      (deal - dealIndex || index - stop) > 0;
    this.#goTo(mistakes.find(isLater) ?? mistakes[0]);
  }

  /** @param {Placed} decision */
  #goTo({ index, deal }) {
    this.#viewer.go(index, deal);
    this.#bringIntoSight();
  }

  #bringIntoSight() {
    find("#place").scrollIntoView({ block: "nearest" });
    scrollToReasons("#place");
  }

  #draw() {
    const viewer = this.#viewer;
    const { stop, seat, last, dealIndex } = viewer;
    if (this.#drawnFor !== `${dealIndex} ${seat}`) {
      this.#drawnFor = `${dealIndex} ${seat}`;
      this.#listMoves();
      if (isMatch(this.#rules))
        listDeals(viewer, this.#findings?.mistakes(seat), (among) => this.#goToNext(among));
      if (this.#findings) this.#drawWhole(this.#findings);
    }
    this.#moveCursor();
    for (const [index, button] of findAll("#moves button").entries()) {
      button.setAttribute("aria-current", index === stop ? "step" : "false");
    }
    const place = stop < last ? _("Move {move} of {last}", { move: stop + 1, last }) : _("The end");
    find("#place").textContent = place;
    find("#slider").setAttribute("aria-valuetext", place);
    const words =
      stop < last ? this.#moveWords(stop) : [element("span", "", ...endingWords(viewer))];
    find("#headline").replaceChildren(...words);
    const decision = this.#findings?.decisionAt(dealIndex, stop);
    const judgement = decision ? this.#judgement(decision) : [];
    find("#judgement").replaceChildren(...(stop < last ? judgement : countOf(viewer)));
  }

  /** @param {number} stop */
  #moveWords(stop) {
    const { stops, actions } = this.#viewer.deal;
    const who = element("bdi", "who-moved", this.#viewer.names[stops[stop].turn ?? 0]);
    const decision = this.#findings?.decisionAt(this.#viewer.dealIndex, stop);
    const words = [who, " ", actionLabel(actions[stop], stops[stop]), " "];
    if (!decision) return words;
    const loss = decision.loss ? [lossFigure(decision.loss, decision.stakes), " "] : [];
    return [...words, element("span", "marks", ...loss, gradeBadge(decision.grade))];
  }

  /** @param {Placed} decision */
  #judgement(decision) {
    const viewer = this.#viewer;
    const faults = faultsOf(decision);
    const list = choiceList(decision, {
      rules: this.#rules,
      bidding: viewer.deal.stops[decision.index],
      played: decision.action,
      opened: faults.map(({ better }) => better),
      show: (cards) => viewer.raise(cards),
    });
    const isWorst = decision === this.#findings?.costliest(viewer.seat);
    const title =
      decision.stakes && faults.length ? _("The costliest mistake.") : _("The costliest move.");
    const rank = isWorst ? [title, " "] : [];
    const costs = faults.map((fault) => costOf(fault, decision.stakes));
    if (costs.length) return [element("p", "cost", ...rank, costs.join(" ")), list];
    if (decision.grade !== "good") return [list];
    return [
      element("p", "quiet", ...rank, _("Too close to the best for the coach to be sure.")),
      list,
    ];
  }

  /** @param {Findings} findings */
  #drawWhole(findings) {
    const viewer = this.#viewer;
    const { seat, dealIndex } = viewer;
    this.#moveCursor = drawCourse(findings, viewer);
    const side = viewer.nameOfSide(viewer.sides[seat]);
    for (const whose of findAll("[data-whose]")) whose.textContent = side;
    find("#next-mistake").hidden = !findings.mistakes(seat).length;
    const { ended } = findings.isByMatch ? viewer.replay : viewer.deal;
    find("#luck-and-skill").replaceChildren(luckAndSkill(findings.balance(dealIndex, seat), ended));
    const seats = seatsInOrder(viewer.voice).map((each) => ({
      name: this.#seatButton(each),
      inRaising: findings.countInRaising(each),
      ...findings.seats[each],
    }));
    const hasRaises = findings.isByMatch && this.#rules.raises === "on";
    find("#scores").replaceChildren(scoreTable(seats, hasRaises));
  }

  /** @param {number} seat */
  #seatButton(seat) {
    const viewer = this.#viewer;
    const name = element("bdi", "", viewer.names[seat]);
    if (seat === viewer.seat) return name;
    const button = element("button", "take-seat", name);
    button.dataset.seat = String(seat);
    button.title = _("Review from this seat");
    button.addEventListener("click", () => {
      viewer.sitAt(seat);
      const costliest = this.#findings?.costliest(seat);
      if (costliest) this.#goTo(costliest);
      else this.#bringIntoSight();
      find(".study-body").focus({ preventScroll: true });
    });
    return button;
  }

  #listMoves() {
    const { deal, dealIndex } = this.#viewer;
    const items = deal.actions.map((_action, stop) => {
      const count = element("span", "count", number(stop + 1));
      const button = element("button", "", count, " ", ...this.#moveWords(stop));
      button.addEventListener("click", () => {
        this.#viewer.go(stop);
        this.#bringIntoSight();
      });
      // Beside a card that was right, the grade alone would mislead.
      const faults = this.#findings?.decisionAt(dealIndex, stop)?.faults ?? [];
      const missed = faults.find(({ better }) => better === "raise");
      if (missed)
        find(".action", button).append(
          " ",
          element("small", "missed", mistakeWords(missed.kind)[0]),
        );
      return element("li", "", button);
    });
    find("#moves").replaceChildren(...items);
  }
}

/**
 * @param {Fault} fault
 * @param {Stakes} [stakes]
 */
function costOf({ kind, loss }, stakes) {
  const [name] = mistakeWords(kind);
  if (!stakes)
    return _("{kind}: {loss} of win chance lost.", { kind: name, loss: finePercent(loss) });
  const values = { kind: name, loss: percent(loss, decimalsFor(stakes)) };
  return _("{kind}: {loss} less chance to win the match.", values);
}
