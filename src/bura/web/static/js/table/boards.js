// The figures that stay in sight: both piles' points and the stock, and the same for a screen reader.

import { name, names, pip, suitOf } from "../cards.js";
import { element, enable, find } from "../dom.js";
import { _, hundredthsOf, ngettext, number, rials, weave } from "../language.js";
import { houseRuleOf } from "../terms.js";
import { setUpScoreboard, showScore } from "./scoreboard.js";
import { about } from "./voice.js";

/** @import {Position, Source, View} from "../types.js" */
/** @import {Piece, Scene} from "./scene.js" */

/**
 * @param {Scene} scene
 * @param {number} seat
 */
const plateOf = (scene, seat) => find(seat === scene.me ? "#my-plate" : "#their-plate");

/**
 * @param {Position} game
 * @param {Scene} scene
 * @param {Source} source
 */
export function showTerms({ stake, view }, scene, { names }) {
  const shown = [0, 1].map((seat) => {
    const name = names?.[seat] ?? (seat === scene.me ? _("You") : _("Opponent"));
    find("[data-part=name]", plateOf(scene, seat)).textContent = name;
    return name;
  });
  setUpScoreboard(view, shown);
  find("#table-stake").textContent = stake ? rials(hundredthsOf(stake)) : "";
  find("#table-rule").textContent = houseRuleOf(view.rules);
}

/**
 * Light up one seat's plate, or with null neither.
 * @param {Scene} scene
 * @param {number | null} seat
 */
export function highlight(scene, seat) {
  for (const each of [0, 1]) plateOf(scene, each).classList.toggle("on-turn", each === seat);
}

/**
 * @param {Scene} scene
 * @param {View} view
 */
export function showFigures(scene, view) {
  for (const seat of [0, 1]) showPoints(plateOf(scene, seat), scene, seat, view.target);
  showScore(scene, view);
  showStock(scene);
  enable(find("#show-last-trick"), scene.lastTrick !== null);

  const theirs = scene.hands[1 - scene.me];
  const known = knownCards(theirs);
  const held = [
    ngettext("{name} holds {count} card.", "{name} holds {count} cards.", theirs.length),
    known.length ? _("Among them: {cards}.", { cards: names(known) }) : "",
  ].join(" ");
  find("#their-hand-text").replaceChildren(...about(held, scene, 1 - scene.me));
  const led = knownCards(scene.lead);
  find("#trick-text").textContent = led.length
    ? _("On the table: {cards}.", { cards: names(led) })
    : "";
}

/**
 * @param {HTMLElement} plate
 * @param {Scene} scene
 * @param {number} seat
 * @param {number} target
 */
function showPoints(plate, scene, seat, target) {
  const points = scene.points(seat);
  const count = scene.faceDown(seat).length;
  const score = weave(_("{points} of {target}", { target }), {
    points: element("b", "", number(points)),
  });
  find("[data-part=score]", plate).replaceChildren(...score);
  const unseen = find("[data-part=unseen]", plate);
  const none = scene.isEnding ? _("All counted") : _("None face down");
  unseen.textContent = count ? _("{count} face down", { count }) : none;
  unseen.classList.toggle("some", count > 0);
  plate.style.setProperty("--share", String(Math.min(1, points / target)));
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
