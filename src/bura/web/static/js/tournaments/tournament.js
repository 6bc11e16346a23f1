// "/tournaments/ID": entering, being called, the standings as they change, and the podium.

import { get, messageOf, post } from "../api.js";
import { element, enable, find, findAll, showChildren } from "../dom.js";
import { serveForms } from "../forms.js";
import { myGames, onInbox } from "../inbox/channel.js";
import { hundredthsOf, listOf, number, rials, weave } from "../language.js";
import { follow } from "../live.js";
import { showLink } from "../people/sharing.js";
import { joinGame, loadProfile, onProfile } from "../player.js";
import { inOneLine } from "../terms.js";
import { boardRow, nameOf, podiumSteps, standingRow, word } from "./parts.js";

/** @import {Board, Tournament} from "./types.js" */

const PATH = `/tournaments/${location.pathname.split("/")[2]}`;
const WHOLE_EVERY_MS = 5_000;

const refusal = find("#tournament-refusal");
/** @type {Tournament | null} */
let latest = null;
/** @type {Tournament | null} with every player, once that is asked for; a socket sends the top */
let whole = null;
let wholeTimer = 0;
/** @type {{round: number, boards: Board[]} | null} an earlier round that the reader has chosen */
let chosen = null;
let hasAccount = false;
let isAsking = false;

/**
 * What is true for this reader, in the words of the page's `data-when`.
 * @param {Tournament} tournament
 */
function statesOf(tournament) {
  const { status, round, rounds, you, your_board, game, is_organiser, entrants, next } = tournament;
  const isOn = status === "open" || status === "playing";
  const takesEntries = isOn && round < rounds;
  const isIn = isOn && you?.state === "active";
  const isOut = you?.state === "absent" || you?.state === "withdrawn";
  const hasSat =
    your_board?.is_dealt || myGames().some((it) => it.id === game && it.role !== "invited");
  const isFree = isIn && round > 0 && (!your_board || your_board.result);
  return {
    [status]: true,
    "may-enter": takesEntries && !you && hasAccount,
    "needs-account": takesEntries && !hasAccount,
    "may-return": takesEntries && isOut,
    "may-withdraw": isIn,
    "may-start": status === "open" && is_organiser && entrants > 1,
    "may-repeat": !isOn && is_organiser && !next,
    "has-next": !isOn && next,
    organising: isOn && is_organiser,
    "late-entries": takesEntries && round > 0,
    late: takesEntries && round > 0 && !you,
    closed: isOn && !takesEntries && !you,
    "waiting-to-start": isIn && !round,
    called: isOn && game && !hasSat,
    seated: game && hasSat,
    bye: isIn && your_board?.result === "bye",
    "between-rounds": isFree && round < rounds,
    "last-round": isFree && round === rounds && your_board,
    absent: isOn && you?.state === "absent",
    withdrawn: isOn && you?.state === "withdrawn",
    placed: status === "over" && you,
    "has-boards": round > 0,
    "has-records": !isOn && round > 0,
    "has-players": entrants > 0,
    "no-players": entrants === 0,
    "has-more": !whole && tournament.standings.length < entrants,
    "has-purses": isOn && tournament.purses.length > 0,
  };
}

function draw() {
  if (!latest) return;
  const states = statesOf(latest);
  for (const part of findAll("[data-when]")) {
    part.hidden = !part.dataset.when?.split(" ").some((state) => states[state]);
  }
  find("#yours").hidden = findAll("#yours [data-when]").every((part) => part.hidden);
  drawFacts(latest);
  drawYours(latest);
  drawLists(latest);
  find("#tournament").setAttribute("aria-busy", "false");
}

/** @param {Tournament} tournament */
function drawFacts({ name, status, round, rounds, purses, organiser }) {
  find("#tournament-name").textContent = name;
  const length = status === "open" ? word("rounds", { rounds }) : "";
  const progress = inOneLine(word(status, { round: round || 1, rounds }), length);
  showChildren(find("#progress"), [new Text(progress)]);
  const prizes = listOf(purses.map((each) => rials(hundredthsOf(each))));
  find("#purses").textContent = word("purses", { prizes });
  find("#organiser").hidden = !organiser;
  const host = nameOf({ name: organiser, is_bot: false });
  find("#organiser").replaceChildren(...weave(word("organiser"), { name: host }));
}

/** @param {Tournament} tournament */
function drawYours({ you, your_board, game, next }) {
  find("#to-table").setAttribute("href", `/games/${game}`);
  find("#next").setAttribute("href", `/tournaments/${next}`);
  if (!you) return;
  const opponent = your_board?.players.find(({ name }) => name !== you.name);
  const call = opponent ? weave(word("called"), { name: nameOf(opponent) }) : [];
  showChildren(find("#called"), [element("span", "", ...call)]);
  const prize = hundredthsOf(you.prize);
  const won = prize ? ` ${word("prize", { prize: rials(prize) })}` : "";
  showChildren(find("#placed"), [new Text(word("placed", { place: you.place }) + won)]);
}

/** @param {Tournament} tournament */
function drawLists(tournament) {
  const { round, you, entrants, status } = tournament;
  const { standings, boards } = whole?.round === round ? whole : tournament;
  /** @param {{name: string | null}} person */
  const isYou = ({ name }) => name !== null && name === you?.name;
  const listed = you && !standings.some(isYou) ? [...standings, you] : standings;
  showChildren(
    find("#standings"),
    listed.map((each) => standingRow(each, isYou(each), round > 0)),
  );
  find("#standings-title").textContent = round
    ? word("standings")
    : word("players", { count: entrants });
  showChildren(find("#podium"), status === "over" ? podiumSteps(standings) : []);

  const shown = chosen ?? { round, boards };
  find("#round-title").textContent = word("round", { round: shown.round });
  showChildren(
    find("#boards"),
    shown.boards.map((each) => boardRow(each, you?.name)),
  );
  const chips = Array.from({ length: round > 1 ? round : 0 }, (_each, index) => {
    const chip = element("button", "", number(index + 1));
    chip.dataset.round = String(index + 1);
    chip.setAttribute("aria-label", word("round", { round: index + 1 }));
    chip.setAttribute("aria-pressed", String(index + 1 === shown.round));
    return chip;
  });
  showChildren(find("#round-choice"), chips);
}

/** @param {Tournament} tournament */
function receive(tournament) {
  if (latest && tournament.version < latest.version) return;
  if (!latest)
    find("#invite").toggleAttribute("open", tournament.is_organiser && !tournament.round);
  else if (tournament.round !== latest.round) {
    find("#invite").removeAttribute("open");
    refusal.textContent = "";
    chosen = null;
  }
  latest = tournament;
  if (whole && !wholeTimer) wholeTimer = setTimeout(loadWhole, WHOLE_EVERY_MS);
  draw();
}

async function loadWhole() {
  wholeTimer = 0;
  whole = await get(PATH);
  draw();
}

/** @param {() => Promise<unknown>} request */
async function ask(request) {
  if (isAsking) return;
  /** @param {boolean} isOn */
  const setAsking = (isOn) => {
    isAsking = isOn;
    for (const button of findAll("#yours button")) enable(button, !isOn);
  };
  setAsking(true);
  refusal.textContent = "";
  try {
    await request();
  } catch (error) {
    refusal.textContent = messageOf(error);
    refusal.scrollIntoView({ block: "nearest" });
  } finally {
    setAsking(false);
  }
}

async function sit() {
  const table = await get(`/games/${latest?.game}`);
  if (table.role === "invited") await joinGame(table);
  location.assign(`/games/${table.id}`);
}

for (const button of findAll("[data-act]")) {
  button.addEventListener("click", () =>
    ask(() => post(`${PATH}/${button.dataset.act}`).then(receive)),
  );
}
find("#sit").addEventListener("click", () => ask(sit));
find("#show-all").addEventListener("click", loadWhole);
find("#round-choice").addEventListener("click", async ({ target }) => {
  const round = Number(/** @type {HTMLElement} */ (target).dataset.round);
  if (!round) return;
  chosen = round === latest?.round ? null : { round, ...(await get(`${PATH}/rounds/${round}`)) };
  draw();
  find("#round-choice [aria-pressed=true]").focus();
});
serveForms({
  async "withdraw-another"({ name }, form) {
    receive(await post(`${PATH}/withdraw`, { name }));
    form.reset();
  },
});
onProfile(({ name }) => {
  hasAccount = Boolean(name);
  draw();
});
onInbox(draw);
showLink(PATH);

try {
  await loadProfile();
  follow(
    PATH,
    (message) => message.type === "tournament" && receive(message),
    new AbortController().signal,
  );
} catch (error) {
  refusal.textContent = messageOf(error);
}
