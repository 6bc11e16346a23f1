// A replayed match's score sheet. It leads to each deal, and once reviewed to each one's mistakes.

import { element, find, findAll } from "../dom.js";
import { _, ngettext, number } from "../language.js";
import { scoreSheet } from "../table/score-sheet.js";
import { sidesInOrder } from "../table/voice.js";
import { faultsOf } from "./findings.js";

/** @import {Placed} from "./findings.js" */
/** @import {Viewer} from "./viewer.js" */

/**
 * @param {Viewer} viewer
 * @param {Placed[] | undefined} mistakes of the seat on show
 * @param {(among: Placed[]) => void} goToNext
 */
export function listDeals(viewer, mistakes, goToNext) {
  const box = find("#deals");
  const focused = findAll("button", box).find((button) => button === document.activeElement);
  const rows = sidesInOrder(viewer.voice).map((side) => ({ side, name: viewer.nameOfSide(side) }));
  const deals = viewer.deals.map(({ views }) => views[0]);
  const sheet = scoreSheet(deals, rows, (deal) => {
    const button = element("button");
    button.setAttribute("aria-current", String(deal - 1 === viewer.dealIndex));
    button.addEventListener("click", () => viewer.go(0, deal - 1));
    return button;
  });
  if (mistakes) {
    const cells = deals.map((_deal, index) => {
      const own = mistakes.filter(({ deal }) => deal === index);
      return element("td", "", own.length ? opener(own, goToNext) : "·");
    });
    const [name, total] = [
      element("th", "", _("Mistakes")),
      number(mistakes.flatMap(faultsOf).length),
    ];
    sheet.append(element("tfoot", "", element("tr", "", name, ...cells, element("td", "", total))));
  }
  box.replaceChildren(sheet);
  const current = find("[aria-current=true]", box);
  // Not `scrollIntoView`, which would also scroll the page away from the cards.
  const middle = box.getBoundingClientRect().left + box.clientWidth / 2;
  box.scrollLeft += current.getBoundingClientRect().left - middle;
  const [sameOpener] = findAll(`[data-deal="${focused?.dataset.deal}"]`, box);
  if (focused) (sameOpener ?? current).focus({ preventScroll: true });
}

/**
 * @param {Placed[]} mistakes of one deal
 * @param {(among: Placed[]) => void} goToNext
 */
function opener(mistakes, goToNext) {
  const values = { number: mistakes[0].deal + 1 };
  const count = mistakes.flatMap(faultsOf).length;
  const button = element("button", "mistakes", number(count));
  button.dataset.deal = String(values.number);
  button.title = ngettext(
    "{count} mistake in deal {number}",
    "{count} mistakes in deal {number}",
    count,
    values,
  );
  button.setAttribute("aria-label", button.title);
  button.classList.toggle(
    "is-blunder",
    mistakes.some(({ grade }) => grade === "blunder"),
  );
  button.addEventListener("click", () => goToNext(mistakes));
  return button;
}
