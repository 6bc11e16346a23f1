// The graph of a reviewed game: over the whole match, or one deal if that is what was judged.

import { find } from "../dom.js";
import { _ } from "../language.js";
import { seatsInOrder, sidesInOrder } from "../table/voice.js";
import { Chart } from "./chart.js";
import { percent, toWholePercent } from "./words.js";

/** @import {Findings} from "./findings.js" */
/** @import {Viewer} from "./viewer.js" */

/**
 * @param {Findings} findings
 * @param {Viewer} viewer
 * @returns {() => void} moves the cursor to the viewer's stop
 */
export function drawCourse(findings, viewer) {
  const { seat, dealIndex } = viewer;
  const { isByMatch } = findings;
  const points = pointsOf(findings, viewer);
  /** @type {(deal: number, stop: number) => number} */
  const indexOf = (deal, stop) => points.findIndex((it) => it.deal === deal && it.stop === stop);
  const deals = [...new Set(points.map(({ deal }) => deal))];
  const curve = points.map(({ chance }) => chance);

  const even = 1 / sidesInOrder(viewer.voice).length;
  const scale = { count: curve.length, ticks: [0, even, 1], write: percent };
  const chart = new Chart(scale, describe(points, isByMatch));
  chart.line(curve, even);
  for (const deal of deals.length > 1 ? deals : []) {
    const next = indexOf(deal + 1, 0);
    const band = chart.band(indexOf(deal, 0), next < 0 ? curve.length - 1 : next);
    band.classList.toggle("is-current", deal === dealIndex);
  }
  // Every seat's mistakes would bury a whole match's line. The seat's own go on top.
  const seats = isByMatch ? [seat] : seatsInOrder(viewer.voice).reverse();
  const dotted = seats.flatMap((it) => findings.mistakes(it));
  const dots = dotted
    .filter(({ deal }) => deals.includes(deal))
    .map(({ deal, index: stop, seat: whose }) => {
      const index = indexOf(deal, stop);
      chart.pin(whose === seat ? "dot is-mistake" : "dot", index, curve[index]);
      return index;
    });
  const cursor = chart.pin("cursor", 0, 0);
  chart.onPick((index) => viewer.go(points[index].stop, points[index].deal), isByMatch ? dots : []);
  chart.node.classList.toggle("is-dense", isByMatch);
  find("#graph").replaceChildren(chart.node);
  find("#course").hidden = !deals.some((deal) => viewer.deals[deal].actions.length || deal);

  return () => {
    const isAtEnd = viewer.stop === viewer.last && dealIndex === deals.at(-1);
    const index = isAtEnd ? curve.length - 1 : indexOf(dealIndex, viewer.stop);
    chart.move(cursor, index, curve[index]);
    find("#chance-now").textContent = percent(curve[index], isByMatch ? 1 : 0);
  };
}

/**
 * @param {Findings} findings
 * @param {Viewer} viewer
 */
function pointsOf(findings, { dealIndex, seat, sides }) {
  const points = findings.deals
    .flatMap((_review, deal) =>
      findings.curve(deal, sides[seat]).map((chance, stop) => ({ deal, stop, chance })),
    )
    .filter(({ deal }) => findings.isByMatch || deal === dealIndex);
  // Giving up takes the line to the result, which may be a share of the win.
  const { forfeit } = findings.balance(dealIndex, seat);
  const last = points[points.length - 1];
  if (forfeit) points.push({ ...last, chance: toWholePercent(last.chance + forfeit) });
  return points;
}

/**
 * @param {{deal: number, chance: number}[]} points
 * @param {boolean} isByMatch
 */
function describe(points, isByMatch) {
  const told = points.filter(({ deal }, index) => !isByMatch || points[index + 1]?.deal !== deal);
  const chances = told.map(({ chance }) => percent(chance)).join(" ");
  return isByMatch
    ? _("Chance to win the match, after each deal: {chances}", { chances })
    : _("Win chance, move by move: {chances}", { chances });
}
