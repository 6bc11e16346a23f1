// The game in words: the line above the hand, the play-by-play, and what a screen reader hears.

import { chips, pointsOf } from "../cards.js";
import { element, find } from "../dom.js";
import { _, ngettext, points } from "../language.js";
import { callFor } from "./raises.js";
import { about, isYou } from "./voice.js";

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

/** @param {boolean} keepsLog */
export function clearCommentary(keepsLog) {
  if (!keepsLog) find("#log").replaceChildren();
  prompt("");
}

/**
 * @param {DealEvent} step
 * @param {Scene} scene once the step has been applied
 */
export function narrate(step, scene) {
  if (step.kind === "trump" && isYou(scene, scene.me)) {
    const cards = chips(scene.hands[scene.me].flatMap(({ card }) => card ?? []));
    log(about(_("You are dealt {cards}."), scene, scene.me, { cards }));
  }
  const sentence = sentenceOf(step, scene);
  if (!sentence) return;
  const words = () => about(sentence, scene, step.seat, { cards: chips(step.cards) });
  log(words(), step.kind === "take" ? "ends-trick" : "");
  if (step.kind !== "draw") show(words(), false);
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
  const isMine = isYou(scene, seat);
  switch (kind) {
    case "trump":
      return _("The trump card is {cards}.");
    case "lead":
      return isMine ? _("You lead {cards}.") : _("{name} leads {cards}.");
    case "beat":
      return isMine ? _("You beat with {cards}.") : _("{name} beats with {cards}.");
    case "discard":
    case "give_up":
      if (scene.form.has_open_discards) {
        return isMine ? _("You discard {cards}.") : _("{name} discards {cards}.");
      }
      if (isMine) return _("You discard {cards} face down.");
      return ngettext(
        "{name} discards {count} card face down.",
        "{name} discards {count} cards face down.",
        cards.length,
      );
    case "take":
      return takingOf(scene);
    case "draw":
      if (isMine) return _("You draw {cards}.");
      return cards[0] === scene.trumpCard ? _("{name} draws {cards}.") : "";
    case "molodka":
      return isMine
        ? _("Molodka! You lead {cards} instead.")
        : _("Molodka! {name} leads {cards} instead.");
    case "bura":
      return isMine ? _("You have Bura: {cards}.") : _("{name} has Bura: {cards}.");
    case "moscow":
      return isMine ? _("You have Moscow: {cards}.") : _("{name} has Moscow: {cards}.");
    case "claim":
      return isMine ? _("You claim.") : _("{name} claims.");
    case "raise": {
      const values = { call: callFor(scene.offered ?? 0), value: scene.offered ?? 0 };
      return isMine
        ? _("{call} You raise to {value}.", values)
        : _("{call} {name} raises to {value}.", values);
    }
    case "accept":
      return isMine
        ? _("You accept. The deal is worth {value}.", { value: scene.value })
        : _("{name} accepts. The deal is worth {value}.", { value: scene.value });
    case "fold":
      return isMine ? _("You fold.") : _("{name} folds.");
    case "pass":
      return isMine ? _("You pass.") : _("{name} passes.");
    default:
      return "";
  }
}

/**
 * Who took the last trick, and what it showed.
 * @param {Scene} scene
 */
export function takingOf(scene) {
  const { lastTrick } = scene;
  if (!lastTrick) return "";
  const faceUp = lastTrick.parts.flatMap(({ pieces }) => pieces).filter(({ wasDown }) => !wasDown);
  const values = { points: points(faceUp.reduce((sum, { card }) => sum + pointsOf(card), 0)) };
  if (scene.form.has_open_discards) {
    return isYou(scene, lastTrick.taker)
      ? _("You take the trick: {points}.", values)
      : _("{name} takes the trick: {points}.", values);
  }
  return isYou(scene, lastTrick.taker)
    ? _("You take the trick: {points} face up.", values)
    : _("{name} takes the trick: {points} face up.", values);
}
