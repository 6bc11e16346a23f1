// "/tournaments/new": the form that announces a tournament, or holds an earlier one again.

import { get, messageOf, post } from "../api.js";
import { checkRadios, find, findInput } from "../dom.js";
import { serveForms } from "../forms.js";
import { choicesIn, chosenRules, showOptions } from "../game-choice.js";
import { dateAndTime } from "../language.js";
import { DEFAULT_GAME } from "../terms.js";

/** @import {Tournament} from "./types.js" */

const USUAL_LENGTH = "3"; // one deal is mostly luck
const DAYS_IN_A_WEEK = 7;

const page = find(".planning");
const starts = findInput("#starts");
const earlierId = find("#new-tournament").dataset.earlier;
/** @type {Tournament | null} */
let earlier = null;

function showChoices() {
  showOptions(page);
  find("#start-time").hidden = choicesIn(page).start !== "time";
  // The browser's own picker may use another calendar than the reader's.
  find("#starts-help").textContent = starts.value && dateAndTime(new Date(starts.value));
}

/** @param {Date} moment */
function setStart(moment) {
  const local = new Date(moment.getTime() - moment.getTimezoneOffset() * 60_000);
  starts.value = local.toISOString().slice(0, 16);
}

/** @param {Tournament} tournament */
function copyTerms({ rules: { name, ...options }, starts_ms, sit_seconds, you }) {
  const fields = Object.entries({ to: 1, raises: "off", ...options }).map(([option, value]) => [
    name === DEFAULT_GAME ? option : `${name}.${option}`,
    String(value),
  ]);
  const start = starts_ms ? "time" : "button";
  checkRadios(page, {
    game: name,
    start,
    sit_seconds: String(sit_seconds),
    ...Object.fromEntries(fields),
  });
  findInput("[name=plays]").checked = Boolean(you);
  if (!starts_ms) return;
  const next = new Date(starts_ms);
  do next.setDate(next.getDate() + DAYS_IN_A_WEEK);
  while (next.getTime() < Date.now());
  setStart(next);
}

serveForms({
  async "new-tournament"({ title, rounds, entry, start, sit_seconds, plays }) {
    /** @type {Tournament} */
    const { id } = await post("/tournaments", {
      name: title,
      rules: chosenRules(page),
      rounds,
      entry,
      sit_seconds: Number(sit_seconds),
      starts_ms: start === "time" ? new Date(starts.value).getTime() || 0 : null,
      follows: earlier?.is_organiser ? earlier.id : null,
    });
    // If this is refused, the tournament's own page has the button, and will say why.
    if (plays) await post(`/tournaments/${id}/join`).catch(messageOf);
    location.assign(`/tournaments/${id}`);
    // The button stays busy until the page goes, or a second tap would make another.
    await new Promise((resolve) => addEventListener("pagehide", resolve, { once: true }));
  },
});

const nextHour = new Date();
nextHour.setHours(nextHour.getHours() + 1, 0);
setStart(nextHour);
checkRadios(page, { to: USUAL_LENGTH });
page.addEventListener("change", showChoices);
showChoices();
if (earlierId) {
  earlier = await get(`/tournaments/${earlierId}`);
  if (earlier) copyTerms(earlier);
  showChoices();
}
