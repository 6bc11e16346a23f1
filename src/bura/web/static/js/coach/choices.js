// Every legal action with its win chance. Pressing one explains it and raises its cards.

import { element } from "../dom.js";
import { _ } from "../language.js";
import { actionLabel, cardsOf } from "./actions.js";
import { reasonList } from "./reasons.js";
import { percent } from "./words.js";

/** @import {Choice} from "./types.js" */

/**
 * @param {Choice[]} choices best first
 * @param {string | null} played
 * @param {(cards: string[]) => void} raise
 */
export function choiceList(choices, played, raise) {
  const [best] = choices;
  const reasons = element("div");
  /** @param {Choice} picked */
  const explain = (picked) => {
    reasons.replaceChildren(reasonList([...new Set([picked, best])]));
    for (const [index, button] of buttons.entries()) {
      button.setAttribute("aria-pressed", String(choices[index] === picked));
    }
  };
  const buttons = choices.map((choice) => {
    const button = row(choice, choice === best, choice.action === played);
    button.addEventListener("click", () => {
      explain(choice);
      raise(cardsOf(choice.action));
    });
    return button;
  });
  explain(choices.find(({ action }) => action === played) ?? best);
  const list = element("div", "choices", ...buttons);
  list.setAttribute("role", "group");
  list.setAttribute("aria-label", _("The win chance of each move"));
  return [list, reasons];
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
