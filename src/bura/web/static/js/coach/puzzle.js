// The puzzle page: one position, one move, and then what every move was worth.

import { get, messageOf, post } from "../api.js";
import { embedded, find } from "../dom.js";
import { _, number, weave } from "../language.js";
import { loadProfile } from "../player.js";
import { prompt } from "../table/commentary.js";
import { Table } from "../table/table.js";
import { actionLabel, cardsOf } from "./actions.js";
import { setInAddress } from "./address.js";
import { choiceList } from "./choices.js";
import { tracker } from "./tracker.js";

/** @import {Position, View} from "../types.js" */
/** @import {Choice, Puzzle, Standing} from "./types.js" */
/** @typedef {{is_solved: boolean, best: string, hint: {choices: Choice[]}, standing: Standing}} Verdict */

/** @type {Record<string, string>} */
const THEMES = embedded("themes");
const table = new Table();
const theme = new URLSearchParams(location.search).get("theme");
const next = `next?${new URLSearchParams(theme ? { theme } : {})}`;

/** @param {string} name an id, "daily" or "next" */
async function load(name) {
  try {
    /** @type {Puzzle} */
    const puzzle = await get(`/puzzles/${name}`);
    setInAddress({}, `/puzzles/${puzzle.id}`);
    find("#retry").onclick = () => pose(puzzle);
    showStanding(puzzle.standing);
    pose(puzzle);
  } catch (error) {
    find("#trouble").textContent = messageOf(error);
  }
}

/** @param {Puzzle} puzzle */
function pose(puzzle) {
  find("#puzzle-kind").textContent = puzzle.is_daily ? _("Daily puzzle") : _("Puzzle");
  find("#puzzle-theme").textContent = THEMES[puzzle.theme];
  find("#tracker").replaceChildren(tracker(puzzle.places));
  setAnswered(false);
  document.body.classList.add("at-table");
  table.open({ view: puzzle.view }, { act: (_position, action) => answer(puzzle, action) });
  scrollTo(0, 0);
  find("#hand").focus({ preventScroll: true });
}

/**
 * @param {Puzzle} puzzle
 * @param {string} action
 * @returns {Promise<Position>}
 */
async function answer(puzzle, action) {
  await loadProfile(); // a first visitor becomes a guest, so that the answer can be kept
  const verdict = await post(`/puzzles/${puzzle.id}/attempts`, { action });
  document.addEventListener("table:rest", () => judge(puzzle, action, verdict), { once: true });
  return { view: laidOut(puzzle.view, action) };
}

/**
 * The view with the player's cards put down. What would follow is no part of the puzzle.
 * @param {View} view
 * @param {string} action
 */
function laidOut(view, action) {
  const cards = action === "molodka" ? view.hand : cardsOf(action);
  const events = cards.length ? [{ kind: action.split(" ")[0], seat: view.seat, cards }] : [];
  return { ...view, turn: null, legal: [], history: [...view.history, ...events] };
}

/**
 * @param {Puzzle} puzzle
 * @param {string} action
 * @param {Verdict} verdict
 */
function judge(puzzle, action, { is_solved, best, hint, standing }) {
  prompt("");
  setAnswered(true);
  showStanding(standing);
  find("#answer").dataset.verdict = is_solved ? "solved" : "failed";
  find("#answer-title").textContent = is_solved ? _("Solved!") : _("There was a better move");
  const words = weave(_("The best move: {action}"), { action: actionLabel(best) });
  find("#answer-best").replaceChildren(...words);
  /** @param {string[]} cards */
  const raise = (cards) => {
    table.open({ view: puzzle.view }, {});
    table.choose(cards);
  };
  find("#judgement").replaceChildren(...choiceList(hint.choices, action, raise));
  find("#answer-title").focus({ preventScroll: true });
}

/** @param {boolean} isAnswered */
function setAnswered(isAnswered) {
  find("#table").classList.toggle("is-compact", isAnswered);
  find("#task").hidden = isAnswered;
  find("#answer").hidden = find("#onward").hidden = !isAnswered;
}

/** @param {Standing} standing */
function showStanding(standing) {
  for (const name of /** @type {const} */ (["streak", "run", "solved"])) {
    find(`#${name}`).textContent = number(standing[name]);
  }
}

find("#next-puzzle").addEventListener("click", () => load(next));
const named = location.pathname.split("/")[2];
load(named === "next" ? next : named);
