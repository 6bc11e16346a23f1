// Every legal action with its win chance. The best and the played one come first, with their
// reasons. Pressing any other opens its own.

import { element, find, findAll } from "../dom.js";
import { _ } from "../language.js";
import { actionLabel, cardsOf } from "./actions.js";
import { explanation } from "./reasons.js";
import { decimalsFor, percent } from "./words.js";

/** @import {Bidding} from "../types.js" */
/** @import {Hint} from "./types.js" */

/** @param {string} heading the selector of what stands above them */
export function scrollToReasons(heading) {
  // On a phone a call's reasons may not all fit, and they mean little without the score.
  const inMatch = find("#scoreboard").hidden ? [] : [find(heading), find("#scoreboard")];
  for (const part of [...findAll(".reasons"), ...inMatch]) {
    part.scrollIntoView({ block: "nearest" });
  }
}

/**
 * @param {Hint} hint
 * @param {object} about
 * @param {Bidding} about.bidding
 * @param {string} [about.played]
 * @param {string[]} [about.opened] more actions to put first
 * @param {(cards: string[]) => void} about.show
 */
export function choiceList({ choices, stakes }, { bidding, played, opened = [], show }) {
  const [best] = choices;
  const decimals = decimalsFor(stakes);
  const compared = element("div", "reasons");
  const measure = stakes ? _("Chance to win the match") : _("Win chance");
  const heading = element("p", "choices-head", element("span", "", _("Move")), measure);
  const list = element("div", "choices", heading, compared);
  list.setAttribute("role", "group");
  list.setAttribute("aria-label", _("The win chance of each move"));
  for (const choice of choices) {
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
    button.setAttribute("aria-pressed", String(action === (played ?? best.action)));
    button.addEventListener("click", () => {
      for (const each of list.querySelectorAll("button")) {
        each.setAttribute("aria-pressed", String(each === button));
      }
      show(cardsOf(action));
      why.hidden = false;
      why.scrollIntoView({ block: "nearest" });
    });
    (isCompared ? compared : list).append(button, why);
  }
  return list;
}
