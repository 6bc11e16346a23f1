// A lesson. The site sends every view and the move to ask for, so this knows no rules.

import { Refusal } from "../api.js";
import { chips } from "../cards.js";
import { element, embedded, enable, find, findAll } from "../dom.js";
import { _, ngettext, number, weave } from "../language.js";
import { prompt } from "../table/commentary.js";
import { Table } from "../table/table.js";
import { cardsOf } from "./actions.js";
import { setInAddress } from "./address.js";

/** @import {View} from "../types.js" */
/** @typedef {{text: string, answer: number, options: number[], hint: string, shows_card_points: boolean}} Question */
/** @typedef {{topic: string, text: string, action: string, question: Question | null, after: View}} Step */
/** @typedef {{names: (string | null)[], start: View, steps: Step[], moral: string}} Chapter */

/** @type {Chapter[]} */
const CHAPTERS = embedded("chapters");
const STEPS = CHAPTERS.flatMap(({ steps }) => steps);
/** Where a reload can resume: at each step, and at each chapter's moral. */
const PLACES = CHAPTERS.flatMap((chapter) => [...chapter.steps, chapter]);
const table = new Table();

/** @type {(action: string) => View} the table after the player's move, if it is the one wanted */
let accept = refuse;

/** @returns {never} */
function refuse() {
  throw new Refusal({ code: "not_now", message: _("Answer the question first.") });
}

/**
 * @param {Chapter} chapter
 * @param {number} done how many of its steps were taken before a reload
 */
async function teach({ names, start, steps }, done) {
  const isFirst = steps[done] === STEPS[0];
  const dealing = ngettext(
    "Each player is dealt {count} card.",
    "Each player is dealt {count} cards.",
    start.form.hand_size,
  );
  if (isFirst) tell(steps[0], dealing);
  const source = {
    names,
    computers: [...names.keys()].filter((seat) => seat !== start.seat),
    act: async (/** @type {unknown} */ _position, /** @type {string} */ action) => ({
      view: accept(action),
    }),
  };
  await table.open({ view: done ? steps[done - 1].after : start }, source, isFirst);
  for (const step of steps.slice(done)) {
    if (step.question) await ask(step, step.question);
    await guide(step);
  }
}

/**
 * @param {Step} step
 * @returns {Promise<unknown>} once the move, and the replies to it, have been played
 */
function guide(step) {
  tell(step, step.text);
  const [kind] = step.action.split(" ");
  // The faces glow, and not the buttons over them, which would also frame a neighbour's corner.
  const faces = cardsOf(step.action).flatMap(
    (card) => document.querySelector(`#pieces [href$="#${card}"]`)?.closest(".front") ?? [],
  );
  const wanted = [...faces, find(`#actions [data-kind=${kind}]`)];
  find("#actions").dataset.wanted = kind;
  for (const each of wanted) each.classList.add("is-wanted");
  return new Promise((resolve) => {
    accept = (action) => {
      if (action !== step.action) {
        const message = _("That is allowed too. For now, try what the coach asks.");
        throw new Refusal({ code: "not_the_lesson", message });
      }
      for (const each of wanted) each.classList.remove("is-wanted");
      accept = refuse;
      markDone(step);
      document.addEventListener("table:rest", resolve, { once: true });
      return step.after;
    };
  });
}

/**
 * @param {Step} step
 * @param {Question} question
 */
async function ask(step, { text, answer, options, hint, shows_card_points }) {
  tell(step, text);
  prompt("");
  find("#quiz .worths").hidden = !shows_card_points;
  showInsteadOfActions("#quiz", true);
  await new Promise((resolve) => {
    const buttons = options.map((option) => {
      const button = element("button", "button", number(option));
      button.addEventListener("click", () => {
        if (option === answer) return resolve(null);
        enable(button, false);
        prompt(hint, true);
      });
      return button;
    });
    find("#quiz-options").replaceChildren(...buttons);
  });
  showInsteadOfActions("#quiz", false);
  table.choose([]);
  find("#hand").focus({ preventScroll: true });
}

/**
 * @param {Chapter} chapter
 * @param {boolean} isLast
 */
async function conclude({ moral, steps }, isLast) {
  prompt("");
  const title = isLast ? _("You know how to play!") : _("Well done!");
  showProgress(STEPS.indexOf(steps[0]) + steps.length);
  find("#topic").textContent = title;
  find("#instruction").textContent = moral;
  find("#moral-title").textContent = title;
  find("#go-on").hidden = isLast;
  find("#graduation").hidden = !isLast;
  showInsteadOfActions("#result", true);
  find(isLast ? "#graduation .primary" : "#go-on").focus({ preventScroll: true });
  await new Promise((resolve) => find("#go-on").addEventListener("click", resolve, { once: true }));
  showInsteadOfActions("#result", false);
  find("#hand").focus({ preventScroll: true });
}

/**
 * @param {Step} step
 * @param {string} text
 */
function tell(step, text) {
  showProgress(STEPS.indexOf(step));
  find("#topic").textContent = step.topic;
  find("#instruction").replaceChildren(...weave(text, { cards: chips(cardsOf(step.action)) }));
}

/**
 * @param {string} selector
 * @param {boolean} isShown
 */
function showInsteadOfActions(selector, isShown) {
  find(selector).hidden = !isShown;
  find("#actions").hidden = isShown;
}

/** @param {Step | Chapter} place the address keeps the one after it, counted from 1 */
function markDone(place) {
  setInAddress({ step: String(PLACES.indexOf(place) + 2) });
}

/** @param {number} done how many steps */
function showProgress(done) {
  for (const [index, item] of findAll("#syllabus li").entries()) {
    item.classList.toggle("is-done", index < done);
    item.setAttribute("aria-current", index === done ? "step" : "false");
  }
}

document.body.classList.add("at-table");
const asked = Number(new URLSearchParams(location.search).get("step")) - 1;
const resumed = asked in PLACES ? asked : 0;
for (const chapter of CHAPTERS.filter((each) => PLACES.indexOf(each) >= resumed)) {
  await teach(chapter, chapter.steps.filter((step) => PLACES.indexOf(step) < resumed).length);
  await conclude(chapter, chapter === CHAPTERS.at(-1));
  markDone(chapter);
}
