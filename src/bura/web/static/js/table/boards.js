// The figures that stay in sight: each side's points and the stock, and the same for a screen reader.

import { name, names, pip, suitOf } from "../cards.js";
import { element, enable, find, findAll, icon } from "../dom.js";
import { _, ngettext, number, weave } from "../language.js";
import { houseRuleOf, stakeOf } from "../terms.js";
import { placeOf, placeOfSide, plateOf } from "./places.js";
import { setUpScoreboard, showScore } from "./scoreboard.js";
import { about, isYou, sidesInOrder } from "./voice.js";

/** @import {Position, Source, View} from "../types.js" */
/** @import {Piece, Scene} from "./scene.js" */

/**
 * @param {Position} game
 * @param {Scene} scene
 * @param {Source} source
 */
export function showTerms({ stake, view }, scene, { names, computers = [] }) {
  setTable(view, scene);
  const shown = scene.sides.map((side, seat) => {
    const name = names?.[seat] ?? (seat === scene.me ? _("You") : _("Opponent"));
    const plate = plateOf(scene, seat);
    plate.dataset.side = String(sidesInOrder(scene).indexOf(side));
    find("[data-part=name]", plate).textContent = name;
    find(".avatar", plate).replaceChildren(icon(computers.includes(seat) ? "computer" : "person"));
    return name;
  });
  setUpScoreboard(view, scene, shown);
  find("#table-stake").textContent = stake ? stakeOf(stake) : "";
  // Where discards are open, the table itself shows it.
  find("#table-rule").textContent = view.form.has_open_discards ? "" : houseRuleOf(view.rules);
}

/**
 * Show the places, piles and keys that this game has.
 * @param {View} view
 * @param {Scene} scene
 */
function setTable({ form }, scene) {
  const table = find("#table");
  table.dataset.seats = String(form.sides.length);
  table.dataset.dealEnd = form.deal_end;
  table.classList.toggle("is-crowded", form.sides.length > 2);
  table.classList.toggle("has-big-hands", form.hand_size > 3);
  table.classList.toggle("has-open-discards", form.has_open_discards);
  const seated = form.sides.map((_side, seat) => placeOf(scene, seat));
  const piled = form.sides.map((side) => placeOfSide(scene, side));
  for (const part of findAll("[data-place]", table)) {
    part.hidden = !(part.matches(".pile") ? piled : seated).includes(part.dataset.place ?? "");
  }
  for (const [index, key] of findAll("#card-keys kbd").entries())
    key.hidden = index >= form.hand_size;
  for (const label of findAll("[data-discard]")) {
    label.textContent = form.has_open_discards ? _("Discard") : _("Discard face down");
  }
}

/**
 * Light up those seats' plates, and no others.
 * @param {Scene} scene
 * @param {(number | null)[]} seats
 */
export function highlight(scene, seats) {
  for (const seat of scene.sides.keys()) {
    plateOf(scene, seat).classList.toggle("on-turn", seats.includes(seat));
  }
}

/**
 * @param {Scene} scene
 * @param {View} view
 */
export function showFigures(scene, view) {
  for (const [seat, side] of scene.sides.entries()) {
    showPoints(plateOf(scene, seat), scene, side, view);
    if (seat !== scene.me) tellHand(scene, seat);
  }
  showScore(scene, view);
  showStock(scene);
  showTrick(scene);
  enable(find("#show-last-trick"), scene.lastTrick !== null);
}

/**
 * @param {Scene} scene
 * @param {number} seat
 */
function tellHand(scene, seat) {
  const hand = scene.hands[seat];
  const known = knownCards(hand);
  const held = [
    ngettext("{name} holds {count} card.", "{name} holds {count} cards.", hand.length),
    known.length ? _("Among them: {cards}.", { cards: names(known) }) : "",
  ].join(" ");
  find(`#${placeOf(scene, seat)}-hand-text`).replaceChildren(...about(held, scene, seat));
}

/** @param {Scene} scene */
function showTrick(scene) {
  const { holder } = scene;
  const [text, label] = [find("#trick-text"), find("#holder-label")];
  label.hidden = !holder || scene.isEnding || scene.sides.length === 2;
  if (!holder) return text.replaceChildren();
  text.textContent = _("On the table: {cards}.", { cards: names(knownCards(holder.pieces)) });
  if (label.hidden) return;
  const holds = isYou(scene, holder.seat) ? _("You hold the trick.") : _("{name} holds the trick.");
  text.append(" ", ...about(holds, scene, holder.seat));
  const plate = plateOf(scene, holder.seat);
  label.dataset.side = plate.dataset.side;
  find("bdi", label).textContent = find("[data-part=name]", plate).textContent;
}

/**
 * @param {HTMLElement} plate
 * @param {Scene} scene
 * @param {number} side
 * @param {View} view
 */
function showPoints(plate, scene, side, { target, form }) {
  const points = scene.points(side);
  const count = scene.faceDown(side).length;
  // Where every card is played, there is no number to reach.
  const hasTarget = form.deal_end !== "count";
  const figure = element("b", "", number(points));
  const words = hasTarget
    ? _("{points} of {target}", { target })
    : ngettext("{count} point", "{count} points", points, { count: "{points}" });
  find("[data-part=score]", plate).replaceChildren(...weave(words, { points: figure }));
  const unseen = find("[data-part=unseen]", plate);
  const none = scene.isEnding ? _("All counted") : _("None face down");
  unseen.textContent = count ? _("{count} face down", { count }) : none;
  unseen.dataset.count = number(count);
  unseen.hidden = form.has_open_discards;
  unseen.classList.toggle("some", count > 0);
  plate.style.setProperty("--share", String(hasTarget ? Math.min(1, points / target) : 0));
}

/** @param {Scene} scene */
function showStock({ stock, trumpCard }) {
  const isTurned = !stock.length || stock[0].isUp;
  const label = find("#stock-label");
  label.replaceChildren(...(isTurned ? [number(stock.length), pip(suitOf(trumpCard))] : []));
  label.classList.toggle("is-bare", !stock.length);
  find("#stock-text").textContent = ngettext(
    "The stock has {count} card. The trump card is the {card}.",
    "The stock has {count} cards. The trump card is the {card}.",
    stock.length,
    { card: name(trumpCard) },
  );
}

/** @param {Piece[]} pieces */
const knownCards = (pieces) => pieces.flatMap(({ card }) => card ?? []);
