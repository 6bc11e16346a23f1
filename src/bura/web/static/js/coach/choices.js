// Every legal action with its win chance. The best and the played one come first, with their
// reasons. Pressing any other opens its own.

import { element } from "../dom.js";
import { _ } from "../language.js";
import { actionLabel, cardsOf } from "./actions.js";
import { explanation } from "./reasons.js";
import { percent } from "./words.js";

/** @import {Choice} from "./types.js" */

/**
 * @param {Choice[]} choices best first
 * @param {string | null} played
 * @param {(cards: string[]) => void} raise
 */
export function choiceList(choices, played, raise) {
  const [best] = choices;
  const compared = element("div", "reasons");
  const heading = element("p", "choices-head", element("span", "", _("Move")), _("Win chance"));
  const list = element("div", "choices", heading, compared);
  list.setAttribute("role", "group");
  list.setAttribute("aria-label", _("The win chance of each move"));
  for (const choice of choices) {
    const isCompared = choice === best || choice.action === played;
    const button = row(choice, choice === best, choice.action === played);
    const why = explanation(choice);
    why.hidden = !isCompared;
    button.setAttribute("aria-pressed", String(choice.action === (played ?? best.action)));
    button.addEventListener("click", () => {
      for (const each of list.querySelectorAll("button")) {
        each.setAttribute("aria-pressed", String(each === button));
      }
      raise(cardsOf(choice.action));
      why.hidden = false;
      why.scrollIntoView({ block: "nearest" });
    });
    (isCompared ? compared : list).append(button, why);
  }
  return list;
}

/**
 * @param {Choice} choice
 * @param {boolean} isBest
 * @param {boolean} wasPlayed
 */
function row({ action, win_chance, is_mistake }, isBest, wasPlayed) {
  const tags = [...(isBest ? [_("best")] : []), ...(wasPlayed ? [_("played")] : [])];
  const button = element(
    "button",
    "choice",
    actionLabel(action),
    element("small", "", ` ${tags.join(" · ")} `),
    element("b", "", percent(win_chance)),
  );
  button.classList.toggle("is-best", isBest);
  button.classList.toggle("is-mistake", wasPlayed && is_mistake);
  button.dataset.action = action;
  button.style.setProperty("--share", String(win_chance));
  return button;
}
