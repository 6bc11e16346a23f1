// The puzzle page: one position, one move, and then what every move was worth.

import { get, messageOf, post } from "../api.js";
import { embedded, find, findAll } from "../dom.js";
import { _, number } from "../language.js";
import { loadProfile } from "../player.js";
import { recall, remember } from "../storage.js";
import { prompt } from "../table/commentary.js";
import { CALLS } from "../table/raises.js";
import { Table } from "../table/table.js";
import { DEFAULT_GAME, describe, gameOf } from "../terms.js";
import { cardsOf } from "./actions.js";
import { setInAddress } from "./address.js";
import { choiceList, scrollToReasons } from "./choices.js";
import { tellUtcOffset } from "./day.js";
import { rolesIn } from "./names.js";
import { tracker } from "./tracker.js";

/** @import {Position, View} from "../types.js" */
/** @import {Attempt, Puzzle, Standing, Verdict} from "./types.js" */

/** @type {Record<string, string>} */
const THEMES = embedded("themes");
const table = new Table();
const asked = new URLSearchParams(location.search);
const theme = asked.get("theme");
/** The next puzzle is of the same game as the one on show. */
let game = asked.get("game");
let isLoading = false;

/** @param {Record<string, string | null | undefined>} values those that are missing are left out */
function queryOf(values) {
  const query = new URLSearchParams({ utc_offset: String(tellUtcOffset()) });
  for (const [name, value] of Object.entries(values)) if (value) query.set(name, value);
  return query;
}

/** @param {string} name an id, "daily" or "next" */
async function load(name) {
  if (isLoading) return; // a double tap would pass over a puzzle
  isLoading = true;
  try {
    // A daily puzzle keeps its day through a reload after midnight.
    const posed = recall("daily", { id: "", day: "" });
    const query = queryOf({ theme, game, day: name === posed.id ? posed.day : null });
    /** @type {Puzzle} */
    const puzzle = await get(`/puzzles/${name}?${query}`);
    if (puzzle.day) remember("daily", { id: puzzle.id, day: puzzle.day });
    const { name: played } = puzzle.view.rules;
    game = played === DEFAULT_GAME ? null : played;
    setInAddress({ game }, `/puzzles/${puzzle.id}`);
    introduce(puzzle);
    // "next" repeats a puzzle only when all have been tried, and then it is for practice.
    if (puzzle.attempt && name !== "next") lookAgain(puzzle, puzzle.attempt);
    else pose(puzzle, Boolean(puzzle.attempt));
  } catch (error) {
    find("#trouble").textContent = messageOf(error);
  } finally {
    isLoading = false;
  }
}

/** @param {View} view */
const taskOf = ({ offer, legal }) => (offer ? "offer" : legal.includes("raise") ? "raise" : "move");

/** @param {Puzzle} puzzle */
function introduce(puzzle) {
  find("#trouble").textContent = "";
  find("#puzzle-kind").textContent = puzzle.day ? _("Daily puzzle") : _("Puzzle");
  find("#puzzle-theme").textContent = THEMES[puzzle.theme];
  for (const each of findAll("[data-task]"))
    each.hidden = each.dataset.task !== taskOf(puzzle.view);
  find("#puzzle-game").textContent = gameOf(puzzle.view.rules) && describe(puzzle.view.rules);
  find("#all-puzzles").setAttribute("href", game ? `/puzzles?game=${game}` : "/puzzles");
  find("#tracker").replaceChildren(tracker(puzzle.places, puzzle.view));
  find("#retry").onclick = () => pose(puzzle, true);
  showStanding(puzzle.standing);
  document.body.classList.add("at-table");
}

/**
 * @param {Puzzle} puzzle
 * @param {boolean} isSecondTry
 */
async function pose(puzzle, isSecondTry) {
  setAnswered(false);
  if (isSecondTry) find("#puzzle-kind").textContent = _("Second try");
  const { view } = puzzle;
  await table.open(
    { view },
    { names: rolesIn(view), act: (_at, action) => answer(puzzle, action) },
  );
  if (isSecondTry) prompt(_("A second try does not count."), true);
  else if (taskOf(view) === "raise") prompt(_("Raise, or play your best move without one."));
  scrollTo(0, 0);
  find(".study-body").scrollTo(0, 0);
  find("#hand").focus({ preventScroll: true });
}

/**
 * @param {Puzzle} puzzle
 * @param {Attempt} attempt
 */
async function lookAgain(puzzle, attempt) {
  await table.open({ view: laidOut(puzzle.view, attempt.action) }, { names: rolesIn(puzzle.view) });
  judge(puzzle, attempt, _("This is the answer that you gave."));
}

/**
 * @param {Puzzle} puzzle
 * @param {string} action
 * @returns {Promise<Position>}
 */
async function answer(puzzle, action) {
  await loadProfile(); // a first visitor becomes a guest, so that the answer can be kept
  const query = queryOf({ day: puzzle.day });
  /** @type {Verdict} */
  const verdict = await post(`/puzzles/${puzzle.id}/attempts?${query}`, { action });
  showStanding(verdict.standing);
  const show = () => judge(puzzle, verdict, noteOn(puzzle, verdict));
  document.addEventListener("table:rest", show, { once: true });
  return { view: laidOut(puzzle.view, action) };
}

/**
 * @param {Puzzle} puzzle
 * @param {Verdict} verdict
 */
function noteOn({ day }, { counts, is_daily }) {
  if (!counts) return _("A second try does not count.");
  return day && !is_daily ? _("This puzzle's day is too long past to count for a streak.") : "";
}

/**
 * The view with the player's cards put down, or their call made. What would follow is no part of the puzzle.
 * @param {View} view
 * @param {string} action
 */
function laidOut(view, action) {
  const cards = action === "molodka" ? view.hand : cardsOf(action);
  const isShown = cards.length || CALLS.includes(action);
  const events = isShown ? [{ kind: action.split(" ")[0], seat: view.seat, cards }] : [];
  return { ...view, turn: null, legal: [], history: [...view.history, ...events] };
}

/**
 * @param {Puzzle} puzzle
 * @param {Attempt} attempt
 * @param {string} note
 */
function judge(puzzle, { action, is_solved, hint }, note) {
  const { view } = puzzle;
  prompt("");
  setAnswered(true);
  find("#answer").dataset.verdict = is_solved ? "solved" : "failed";
  find("#answer-title").textContent = is_solved ? _("Solved!") : _("There was a better move");
  find("#answer-note").textContent = note;
  /** @param {string[]} cards */
  const show = (cards) => {
    table.open({ view }, { names: rolesIn(view) });
    table.choose(cards);
  };
  const list = choiceList(hint, { rules: view.rules, bidding: view, played: action, show });
  find("#judgement").replaceChildren(list);
  scrollToReasons("#answer-title");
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

find("#next-puzzle").addEventListener("click", () => load("next"));
load(location.pathname.split("/")[2]);
