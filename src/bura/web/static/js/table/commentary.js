// The game in words: the line above the hand, the play-by-play, and what a screen reader hears.

import { chips, pointsOf } from "../cards.js";
import { element, find } from "../dom.js";
import { _, ngettext, points, weave } from "../language.js";

/** @import {DealEvent} from "../types.js" */
/** @import {Scene} from "./scene.js" */

/**
 * Tell the player what they can do now.
 * @param {string} text
 * @param {boolean} isObjection
 */
export function prompt(text, isObjection = false) {
  show([text], isObjection);
  if (find("#announcement").textContent !== text) find("#announcement").textContent = text;
}

export function clearCommentary() {
  find("#log").replaceChildren();
  prompt("");
}

/**
 * @param {DealEvent} step
 * @param {Scene} scene once the step has been applied
 */
export function narrate(step, scene) {
  const sentence = sentenceOf(step, scene);
  if (!sentence) return;
  const words = () => weave(sentence, { cards: chips(step.cards) });
  log(words(), step.kind === "take" ? "ends-trick" : "");
  if (step.kind !== "draw" && step.kind !== "deal") show(words(), false);
  find("#announcement").textContent = "";
}

/**
 * @param {(Node | string)[]} words
 * @param {string} className
 */
export function log(words, className = "") {
  const list = find("#log");
  list.append(element("p", className, ...words));
  list.scrollTop = list.scrollHeight;
}

/**
 * @param {(Node | string)[]} words
 * @param {boolean} isObjection
 */
function show(words, isObjection) {
  find("#prompt").replaceChildren(...words);
  find("#prompt").classList.toggle("objects", isObjection);
}

/**
 * @param {DealEvent} step
 * @param {Scene} scene
 */
function sentenceOf({ kind, seat, cards }, scene) {
  const isMine = seat === scene.me;
  switch (kind) {
    case "trump":
      return _("The trump card is {cards}.");
    case "lead":
      return isMine ? _("You lead {cards}.") : _("Your opponent leads {cards}.");
    case "beat":
      return isMine ? _("You beat with {cards}.") : _("Your opponent beats with {cards}.");
    case "discard":
    case "give_up":
      if (isMine) return _("You discard {cards} face down.");
      return ngettext(
        "Your opponent discards {count} card face down.",
        "Your opponent discards {count} cards face down.",
        cards.length,
      );
    case "take":
      return takingOf(scene);
    case "deal":
    case "draw":
      if (isMine) return _("You draw {cards}.");
      return cards[0] === scene.trumpCard ? _("Your opponent draws {cards}.") : "";
    case "molodka":
      return isMine
        ? _("Molodka! You lead {cards} instead.")
        : _("Molodka! Your opponent leads {cards} instead.");
    case "bura":
      return isMine ? _("You have Bura: {cards}.") : _("Your opponent has Bura: {cards}.");
    case "moscow":
      return isMine ? _("You have Moscow: {cards}.") : _("Your opponent has Moscow: {cards}.");
    case "claim":
      return isMine ? _("You claim.") : _("Your opponent claims.");
    case "pass":
      return isMine ? _("You pass.") : _("Your opponent passes.");
    default:
      return "";
  }
}

/**
 * Who took the last trick, and what it showed.
 * @param {Scene} scene
 */
export function takingOf({ lastTrick, me }) {
  if (!lastTrick) return "";
  const faceUp = [...lastTrick.lead, ...lastTrick.answer].filter(({ wasDown }) => !wasDown);
  const values = { points: points(faceUp.reduce((sum, { card }) => sum + pointsOf(card), 0)) };
  return lastTrick.taker === me
    ? _("You take the trick: {points} face up.", values)
    : _("Your opponent takes the trick: {points} face up.", values);
}
