// The banner that gives a combination, a claim or a raise its moment.

import { element, find, icon } from "../dom.js";
import { _ } from "../language.js";
import { log } from "./commentary.js";
import { callFor } from "./raises.js";
import { about, isYou } from "./voice.js";

/** @import {DealEvent, View} from "../types.js" */
/** @import {Scene} from "./scene.js" */

/**
 * Returns whether the step has a banner.
 * @param {DealEvent} step
 * @param {Scene} scene once the step has been applied
 * @param {View} view
 */
export function showMoment(step, scene, view) {
  const words = wordsOf(step, scene, view);
  if (!words) return false;
  const [title, explanation] = words;
  const banner = find("#moment");
  const heading = element("strong", "", icon("star"), title, icon("star"));
  banner.replaceChildren(heading, element("p", "", ...about(explanation, scene, step.seat)));
  banner.dataset.kind = step.kind;
  banner.hidden = false;
  if (step.kind !== "raise")
    log(
      about(explanation, scene, step.seat),
      ["crawford", "doubled"].includes(step.kind) ? "" : "unseen-text",
    );
  return true;
}

export function hideMoment() {
  find("#moment").hidden = true;
}

/**
 * @param {DealEvent} step
 * @param {Scene} scene
 * @param {View} view
 * @returns {[title: string, explanation: string] | null}
 */
function wordsOf({ kind, seat }, scene, view) {
  const isMine = isYou(scene, seat);
  switch (kind) {
    case "crawford":
      return [
        _("The Crawford deal"),
        _("A player is one short of winning the match, so nobody may raise in this deal."),
      ];
    case "doubled":
      return [
        _("A doubled deal"),
        _("The last deal was a tie, so this one's penalties count twice."),
      ];
    case "raise": {
      const value = scene.offered ?? 0;
      return [
        callFor(value),
        isMine
          ? _("You offer to play this deal for {value}.", { value })
          : _("{name} offers to play this deal for {value}.", { value }),
      ];
    }
    case "moscow":
      return [
        _("Moscow!"),
        isMine
          ? _("You hold three aces, which win at once.")
          : _("{name} holds three aces, which win at once."),
      ];
    case "bura":
      return [_("Bura!"), explainBura(isMine, scene.trick.length > 1, view)];
    case "molodka":
      return [_("Molodka!"), explainMolodka(isMine, view)];
    case "claim":
      if (!scene.trick.length) {
        return isMine ? null : [_("A claim!"), _("{name} claims. Both piles are counted.")];
      }
      return [
        _("Molodka!"),
        isMine
          ? _("Your three cards of one suit let you claim out of turn.")
          : _("{name} claims out of turn, with three cards of one suit."),
      ];
    default:
      return null;
  }
}

/**
 * @param {boolean} isMine
 * @param {View} view
 */
function explainMolodka(isMine, { form }) {
  if (form.hand_size > 3) {
    return isMine
      ? _("Your whole hand of one suit takes over the lead. The other cards go back.")
      : _("{name} takes over the lead with a whole hand of one suit. The other cards go back.");
  }
  return isMine
    ? _("Your three cards of one suit take over the lead. Your opponent must answer them.")
    : _("{name} takes over the lead with three cards of one suit. The led cards go back.");
}

/**
 * @param {boolean} isMine
 * @param {boolean} isSecond
 * @param {View} view
 */
function explainBura(isMine, isSecond, { form, rules }) {
  if (form.hand_size > 3) {
    return isMine
      ? _("You hold only trumps, which win whatever the points.")
      : _("{name} holds only trumps, which win whatever the points.");
  }
  if (isSecond) return _("Both hold three trumps! The second Bura wins only by beating all three.");
  if (rules.bura_wins === "trick") {
    return isMine
      ? _("You hold three trumps, which take your opponent's hand.")
      : _("{name} holds three trumps, which take the other hand.");
  }
  return isMine
    ? _("You hold three trumps, which win whatever the points.")
    : _("{name} holds three trumps, which win whatever the points.");
}
