// A reviewed game in figures: luck against skill, and each seat's mistakes.

import { element } from "../dom.js";
import { _, number } from "../language.js";
import { finePercent, percent, signedPercent, toWholePercent } from "./words.js";

/** @import {SeatSummary} from "./types.js" */

const EVEN = 0.5;

/**
 * From an even start, by each part, to the result.
 * @param {SeatSummary} summary
 * @param {string} ended
 */
export function luckAndSkill({ luck, skill, guesses, forfeit, start = EVEN }, ended) {
  /** @type {[name: string, change: number][]} */
  const parts = [
    [_("Luck"), luck],
    [_("Skill"), skill],
    [_("Guesses"), guesses],
  ];
  // Where raises are judged, a fold is a decision like any other.
  if (ended === "folded" && forfeit) parts.push([_("Fold"), forfeit]);
  if (ended === "resigned") parts.push([_("Resignation"), forfeit]);
  if (ended === "timeout") parts.push([_("Out of time"), forfeit]);
  const most = Math.max(EVEN, ...parts.map(([, change]) => Math.abs(change)));
  let total = start;
  const rows = parts.map(([name, change]) => {
    // The running total is what is rounded, so that the figures on show add up too.
    const shown = toWholePercent(total + change) - toWholePercent(total);
    total += change;
    const made = line(change < 0 ? "part is-against" : "part", name, signedPercent(shown));
    made.style.setProperty("--share", String(Math.abs(change) / most));
    return made;
  });
  const end = ended === "unfinished" ? _("Where it stops") : _("Result");
  const first = line("", _("Even start"), percent(start));
  return element("dl", "balance", first, ...rows, line("sum", end, percent(toWholePercent(total))));
}

/** @type {(className: string, name: string, figure: string) => HTMLElement} */
const line = (className, name, figure) =>
  element("div", className, element("dt", "", name), element("dd", "", element("bdi", "", figure)));

/** @typedef {SeatSummary & {name: HTMLElement, inRaising: number}} Column */

/**
 * @param {Column[]} seats
 * @param {boolean} hasRaises
 */
export function scoreTable(seats, hasRaises) {
  /** @type {(name: string, write: (seat: Column) => string) => (Node | string)[]} */
  const row = (name, write) => [name, ...seats.map(write)];
  const rows = [
    ["", ...seats.map(({ name }) => name)],
    row(_("Decisions"), ({ decisions }) => number(decisions)),
    row(_("Mistakes"), ({ mistakes }) => number(mistakes)),
    ...(hasRaises ? [row(_("Of those, in raising"), ({ inRaising }) => number(inRaising))] : []),
    row(_("Loss per decision"), ({ mean_loss }) => finePercent(mean_loss)),
  ];
  // More than two names do not fit across a phone, so they go down the side.
  const isTurned = seats.length > 2;
  const table = tableOf(isTurned ? transposed(rows) : rows);
  table.classList.toggle("is-turned", isTurned);
  return table;
}

/** @param {(Node | string)[][]} rows the first row and the first column are headings */
export function tableOf([[, ...heads], ...body]) {
  const head = element("tr", "", element("td"), ...heads.map((it) => element("th", "", it)));
  const lines = body.map(([name, ...cells]) =>
    element("tr", "", element("th", "", name), ...cells.map((it) => element("td", "", it))),
  );
  return element("table", "scores", element("thead", "", head), element("tbody", "", ...lines));
}

/** @param {(Node | string)[][]} rows */
const transposed = (rows) => rows[0].map((_cell, column) => rows.map((row) => row[column]));
