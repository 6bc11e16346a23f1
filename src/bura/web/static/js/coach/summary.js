// A reviewed game in figures: luck against skill, and each seat's mistakes.

import { element } from "../dom.js";
import { _, number } from "../language.js";
import { finePercent, percent, signedPercent } from "./words.js";

/** @import {SeatSummary} from "./types.js" */

const EVEN = 0.5;

/**
 * From an even start, by each part, to the result.
 * @param {SeatSummary} summary
 * @param {string} ended
 */
export function luckAndSkill({ luck, skill, guesses, forfeit }, ended) {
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
  let total = EVEN;
  const rows = parts.map(([name, change]) => {
    // The running total is what is rounded, so that the figures on show add up too.
    const shown = toWholePercent(total + change) - toWholePercent(total);
    total += change;
    const made = line(change < 0 ? "part is-against" : "part", name, signedPercent(shown));
    made.style.setProperty("--share", String(Math.abs(change) / most));
    return made;
  });
  const end = ended === "unfinished" ? _("Where it stops") : _("Result");
  const start = line("", _("Even start"), percent(EVEN));
  return element("dl", "balance", start, ...rows, line("sum", end, percent(toWholePercent(total))));
}

/** @param {number} chance */
const toWholePercent = (chance) => Math.round(chance * 100) / 100 + 0; // adding 0 turns -0 into 0

/** @type {(className: string, name: string, figure: string) => HTMLElement} */
const line = (className, name, figure) =>
  element("div", className, element("dt", "", name), element("dd", "", element("bdi", "", figure)));

/** @typedef {SeatSummary & {name: string, inRaising: number}} Side */

/**
 * @param {Side[]} sides
 * @param {boolean} hasRaises
 */
export function scoreTable(sides, hasRaises) {
  /** @type {(name: string, write: (side: Side) => string) => HTMLElement} */
  const row = (name, write) =>
    element("tr", "", element("th", "", name), ...sides.map((it) => element("td", "", write(it))));
  const names = sides.map(({ name }) => element("th", "", element("bdi", "", name)));
  const rows = [
    row(_("Decisions"), ({ decisions }) => number(decisions)),
    row(_("Mistakes"), ({ mistakes }) => number(mistakes)),
    ...(hasRaises ? [row(_("Of those, in raising"), ({ inRaising }) => number(inRaising))] : []),
    row(_("Loss per decision"), ({ mean_loss }) => finePercent(mean_loss)),
  ];
  const head = element("thead", "", element("tr", "", element("td"), ...names));
  return element("table", "scores", head, element("tbody", "", ...rows));
}
