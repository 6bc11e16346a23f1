// A finished match, deal by deal.

import { element } from "../dom.js";
import { _, number } from "../language.js";

/** @import {DealSummary} from "../types.js" */

/**
 * @param {Pick<DealSummary, "score">[]} deals
 * @param {{side: number, name: string}[]} rows
 * @param {(deal: number) => HTMLElement} opener something to press, for each deal from 1
 */
export function scoreSheet(deals, rows, opener) {
  const heads = deals.map((_deal, index) => {
    const control = opener(index + 1);
    control.textContent = number(index + 1);
    control.setAttribute("aria-label", _("Deal {number}", { number: index + 1 }));
    return element("th", "", control);
  });
  const lines = rows.map(({ side, name }) => {
    const cells = deals.map(({ score }, index) => {
      const gain = score[side] - (deals[index - 1]?.score[side] ?? 0);
      return element("td", gain ? "gain" : "", gain ? number(gain) : "·");
    });
    const total = element("td", "total", number(deals.at(-1)?.score[side] ?? 0));
    return element("tr", "", element("th", "", element("bdi", "", name)), ...cells, total);
  });
  const [first, last] = [_("Deals"), _("Score")].map((text) => element("th", "", text));
  const head = element("thead", "", element("tr", "", first, ...heads, last));
  return element("table", "score-sheet", head, element("tbody", "", ...lines));
}
