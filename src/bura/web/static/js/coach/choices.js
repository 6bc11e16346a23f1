// Every legal action with its win chance. The best and the played one come first, with their
// reasons. Pressing any other opens its own, and a long list keeps its tail behind a button.

import { element, find, findAll } from "../dom.js";
import { _, ngettext } from "../language.js";
import { isMatch } from "../terms.js";
import { actionLabel, cardsOf } from "./actions.js";
import { explanation } from "./reasons.js";
import { decimalsFor, percent } from "./words.js";

/** @import {Bidding, Rules} from "../types.js" */
/** @import {Hint} from "./types.js" */

const LONGEST_WHOLE_LIST = 10;
const SHOWN_OF_A_LONG_LIST = 6;

/** @param {string} heading the selector of what stands above them */
export function scrollToReasons(heading) {
  // On a phone, reasons about a call or a large hand may not all fit. What they are about comes first.
  const mayBeLong = find("#table").matches(".has-match, .has-big-hands");
  const above = mayBeLong ? [heading, "[data-spot=trick]", "#scoreboard"] : [];
  for (const part of [".reasons", ...above].flatMap((selector) => findAll(selector))) {
    part.scrollIntoView({ block: "nearest" });
  }
}

/**
 * @param {Hint} hint
 * @param {object} about
 * @param {Rules} about.rules
 * @param {Bidding} about.bidding
 * @param {string} [about.played]
 * @param {string[]} [about.opened] more actions to put first
 * @param {(cards: string[]) => void} about.show
 */
export function choiceList({ choices, stakes }, { rules, bidding, played, opened = [], show }) {
  const [best] = choices;
  const isByMatch = stakes && isMatch(rules);
  const decimals = isByMatch ? decimalsFor(stakes) : 0;
  const compared = element("div", "reasons");
  const measure = isByMatch ? _("Chance to win the match") : _("Win chance");
  const heading = element("p", "choices-head", element("span", "", _("Move")), measure);
  const list = element("div", "choices", heading, compared);
  list.setAttribute("role", "group");
  list.setAttribute("aria-label", _("The win chance of each move"));
  for (const [rank, choice] of choices.entries()) {
    const { action, win_chance, is_mistake } = choice;
    const isCompared = [best.action, played, ...opened].includes(action);
    const tags = [choice === best && _("best"), action === played && _("played")].filter(Boolean);
    const button = element(
      "button",
      "choice",
      actionLabel(action, bidding),
      element("small", "", ` ${tags.join(" · ")} `),
      element("b", "", percent(win_chance, decimals)),
    );
    button.classList.toggle("is-best", choice === best);
    button.classList.toggle("is-mistake", action === played && is_mistake);
    button.dataset.action = action;
    button.style.setProperty("--share", String(win_chance));
    const why = explanation(choice, decimals);
    why.hidden = !isCompared;
    button.hidden =
      !isCompared && choices.length > LONGEST_WHOLE_LIST && rank >= SHOWN_OF_A_LONG_LIST;
    button.setAttribute("aria-pressed", String(action === (played ?? best.action)));
    button.addEventListener("click", () => {
      for (const each of findAll(".choice", list)) {
        each.setAttribute("aria-pressed", String(each === button));
      }
      show(cardsOf(action));
      why.hidden = false;
      why.scrollIntoView({ block: "nearest" });
    });
    (isCompared ? compared : list).append(button, why);
  }
  const tail = findAll(".choice[hidden]", list);
  if (tail.length) list.append(opener(tail));
  return list;
}

/** @param {HTMLElement[]} tail */
function opener(tail) {
  const label = ngettext("Show {count} more move", "Show {count} more moves", tail.length);
  const button = element("button", "more-choices", label);
  button.addEventListener("click", () => {
    for (const choice of tail) choice.hidden = false;
    tail[0].focus();
    button.remove();
  });
  return button;
}
