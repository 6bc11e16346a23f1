// The progress page, of every game or of one. Games that have no review yet get one here, the newest first.

import { get, messageOf, SLOW } from "../api.js";
import { element, embedded, find, findAll, findInput } from "../dom.js";
import { _, dateAndTime, ngettext, number } from "../language.js";
import { DEFAULT_GAME, describe, gameNameOf, gameOf, inOneLine, isMatch } from "../terms.js";
import { setInAddress } from "./address.js";
import { Chart } from "./chart.js";
import { patiently } from "./patience.js";
import { finePercent, mistakeWords, percent, signedPercent } from "./words.js";

/** @import {Progress, ReviewedGame} from "./types.js" */

const GAMES_IN_AVERAGE = 10;
const REVIEWS_BETWEEN_DRAWINGS = 5;
const GAMES_LISTED = 10;

/** @type {Record<string, string>} the theme of the puzzles that train each kind of mistake */
const THEMES = {
  claim: "claim",
  beat: "answer",
  discard: "answer",
  lead: "lead",
  molodka: "molodka",
  raise: "raise",
  accept: "raise",
  fold: "raise",
};

/** @type {Record<string, string[]>} by game, the themes that it has puzzles of */
const THEMES_BY_GAME = embedded("themes-by-game");

/** @type {Progress} */
let progress = { games: [], unreviewed: [] };
/** A game's name, or nothing for all. */
let chosen = new URLSearchParams(location.search).get("game") ?? "";

/** @param {string} message */
function say(message) {
  find("#progress-status").textContent = message;
}

/** @type {(games: ReviewedGame[], name: "loss" | "luck" | "decisions" | "mistakes") => number} */
const total = (games, name) => games.reduce((sum, game) => sum + game[name], 0);

/** @param {ReviewedGame[]} games */
const meanLoss = (games) => total(games, "loss") / (total(games, "decisions") || 1);

/** @returns {ReviewedGame[]} the chosen game's, or all if it has none */
function offerGames() {
  const played = new Set(progress.games.map(({ rules }) => rules.name));
  const shown = played.size > 1 && played.has(chosen) ? chosen : "";
  find("#game-chooser").hidden = played.size < 2;
  for (const label of findAll("#game-chooser [data-game]")) {
    label.hidden = !played.has(label.dataset.game ?? "");
  }
  findInput(`#game-chooser [value="${shown}"]`).checked = true;
  return progress.games.filter(({ rules }) => !shown || rules.name === shown);
}

function draw() {
  const games = offerGames();
  find("#no-games").hidden = games.length + progress.unreviewed.length > 0;
  find("#progress").hidden = !games.length;
  if (!games.length) return;
  find("#match-scale").hidden = !games.some(({ rules }) => isMatch(rules));
  find("#games").textContent = number(games.length);
  find("#mean-loss").textContent = finePercent(meanLoss(games));
  find("#mean-luck").textContent = signedPercent(total(games, "luck") / games.length);
  // A game that a dealt combination ended says nothing of how well it was played.
  const decided = games.filter(({ decisions }) => decisions);
  find("#losses").hidden = !decided.length;
  if (decided.length) find("#loss-chart").replaceChildren(lossChart(decided));
  find("#luck-chart").replaceChildren(luckChart(games));
  drawCosts(games);
  find("#latest").replaceChildren(...games.slice(-GAMES_LISTED).reverse().map(gameItem));
}

/** @param {ReviewedGame[]} games */
function lossChart(games) {
  const losses = games.map((game) => meanLoss([game]));
  const averages = games.map((_game, index) =>
    meanLoss(games.slice(Math.max(0, index + 1 - GAMES_IN_AVERAGE), index + 1)),
  );
  // One dreadful game must not flatten the rest.
  const usual = [...losses].sort((a, b) => a - b)[Math.round(0.9 * (losses.length - 1))] ?? 0;
  const most = Math.ceil(Math.max(0.01, usual, averages.at(-1) ?? 0) * 60) / 50;
  const isCapped = losses.some((loss) => loss > most);
  /** @param {number} loss */
  const write = (loss) => finePercent(loss) + (isCapped && loss === most ? "+" : "");
  const scale = { count: games.length, ticks: [0, most / 2, most], write };
  const [first, last] = [averages.at(0) ?? 0, averages.at(-1) ?? 0].map(finePercent);
  const chart = new Chart(scale, _("The average went from {first} to {last}.", { first, last }));
  chart.line(averages, 0);
  for (const [index, loss] of losses.entries()) chart.pin("dot", index, loss);
  chart.onPick((index) => location.assign(replayOf(games[index])));
  return chart.node;
}

/** @param {ReviewedGame[]} games */
function luckChart(games) {
  const sums = [0, ...games.map((_game, index) => total(games.slice(0, index + 1), "luck"))];
  const most = Math.ceil(Math.max(0.5, ...sums.map(Math.abs)) * 2) / 2;
  const scale = { count: sums.length, ticks: [-most, 0, most], write: number };
  const wins = number(Math.round(total(games, "luck") * 10) / 10);
  const chart = new Chart(scale, _("Luck in all, counted in wins: {wins}", { wins }));
  chart.line(sums, 0);
  return chart.node;
}

/**
 * Each name's total, the largest first.
 * @param {[name: string, loss: number][]} losses
 */
function ranked(losses) {
  /** @type {Map<string, number>} */
  const sums = new Map();
  for (const [name, loss] of losses) sums.set(name, (sums.get(name) ?? 0) + loss);
  return [...sums].sort(([, a], [, b]) => b - a);
}

/**
 * The puzzles of the game in which that kind of mistake cost most, or with none of the latest.
 * @param {ReviewedGame[]} games
 * @param {string} kind
 */
function puzzlesFor(games, kind) {
  const latestFirst = [...games].reverse();
  const [[game]] = ranked(latestFirst.map(({ rules, costs }) => [rules.name, costs[kind] ?? 0]));
  const theme = THEMES[kind.split("_").at(-1) ?? ""];
  const query = new URLSearchParams();
  if (THEMES_BY_GAME[game].includes(theme)) query.set("theme", theme);
  if (game !== DEFAULT_GAME) query.set("game", game);
  return `/puzzles/next?${query}`;
}

/** @param {ReviewedGame[]} games */
function drawCosts(games) {
  const totals = ranked(games.flatMap((game) => Object.entries(game.costs)));
  const costs = totals.map(([kind, loss]) => ({ kind, loss }));
  const [worst] = costs;
  const none = [_("No mistakes so far"), _("The coach found no move that was clearly wrong.")];
  const [name, advice] = worst ? mistakeWords(worst.kind) : none;
  find("#worst").textContent = name;
  find("#advice").textContent = advice;
  find("#practise").setAttribute("href", puzzlesFor(games, worst?.kind ?? ""));
  const all = costs.reduce((sum, { loss }) => sum + loss, 0);
  const rows = costs.map(({ kind, loss }) => {
    const row = element(
      "li",
      "choice",
      mistakeWords(kind)[0],
      element("b", "", percent(loss / all)),
    );
    row.classList.toggle("is-mistake", kind === worst.kind);
    row.style.setProperty("--share", String(loss / all));
    return row;
  });
  find("#costs").replaceChildren(...rows);
  find("#costs-note").hidden = !worst;
}

/** @param {ReviewedGame} game */
const replayOf = ({ id }) => `/games/${id}/replay`;

/** @param {ReviewedGame} game */
function gameItem(game) {
  const link = element("a", "", dateAndTime(new Date(game.ended_ms)));
  link.setAttribute("href", replayOf(game));
  const cells = [number(game.mistakes), finePercent(meanLoss([game])), signedPercent(game.luck)];
  const figures = cells.map((cell) => element("td", "", element("bdi", "", cell)));
  const { rules } = game;
  const terms = inOneLine(gameOf(rules) ? "" : gameNameOf(rules), describe(rules));
  return element("tr", "", element("th", "", link, element("small", "", terms)), ...figures);
}

async function refresh() {
  if (embedded("has-player")) progress = await get("/me/progress");
  draw();
}

find("#game-chooser").addEventListener("change", () => {
  chosen = findInput("#game-chooser :checked").value;
  setInAddress({ game: chosen || null });
  draw();
});

try {
  await refresh();
  const { unreviewed } = progress;
  for (const [done, id] of unreviewed.entries()) {
    const left = unreviewed.length - done;
    say(ngettext("{count} game left to review…", "{count} games left to review…", left));
    await patiently(() => get(`/games/${id}/review`, SLOW), say);
    if (left % REVIEWS_BETWEEN_DRAWINGS === 1) await refresh();
  }
  say("");
} catch (error) {
  say(messageOf(error));
}
