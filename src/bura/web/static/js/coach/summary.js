// A reviewed game in figures: luck against skill, and each seat's mistakes.

import { element } from "../dom.js";
import { _, number } from "../language.js";
import { finePercent, signedPercent } from "./words.js";

/** @import {SeatSummary} from "./types.js" */

/** @param {SeatSummary} summary */
export function luckAndSkill({ luck, skill, guesses }) {
  const most = Math.max(0.5, ...[luck, skill, guesses].map(Math.abs));
  /** @type {(name: string, change: number) => HTMLElement} */
  const row = (name, change) => {
    const figure = element("dd", "", element("bdi", "", signedPercent(change)));
    const made = element("div", change < 0 ? "is-against" : "", element("dt", "", name), figure);
    made.style.setProperty("--share", String(Math.abs(change) / most));
    return made;
  };
  const rows = [row(_("Luck"), luck), row(_("Skill"), skill), row(_("Guesses"), guesses)];
  return element("dl", "balance", ...rows);
}

/** @param {(SeatSummary & {name: string})[]} sides */
export function scoreTable(sides) {
  /** @type {(name: string, write: (side: SeatSummary) => string) => HTMLElement} */
  const row = (name, write) =>
    element("tr", "", element("th", "", name), ...sides.map((it) => element("td", "", write(it))));
  const names = sides.map(({ name }) => element("th", "", element("bdi", "", name)));
  const rows = [
    row(_("Decisions"), ({ decisions }) => number(decisions)),
    row(_("Mistakes"), ({ mistakes }) => number(mistakes)),
    row(_("Loss per decision"), ({ mean_loss }) => finePercent(mean_loss)),
  ];
  const head = element("thead", "", element("tr", "", element("td"), ...names));
  return element("table", "scores", head, element("tbody", "", ...rows));
}
