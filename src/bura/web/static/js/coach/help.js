// The coach at a game against the computer: a hint, the cards seen, and any claim meter.

import { messageOf, post } from "../api.js";
import { element, find, icon } from "../dom.js";
import { _, ngettext, points } from "../language.js";
import { recall, remember } from "../storage.js";
import { CALLS } from "../table/raises.js";
import { cardsOf } from "./actions.js";
import { choiceList } from "./choices.js";
import { tracker } from "./tracker.js";
import { percent } from "./words.js";

/** @import {Table} from "../table/table.js" */
/** @import {Game} from "../types.js" */
/** @import {Choice, Help, Meter} from "./types.js" */
/** @typedef {{table: Table, game: Game}} Rest */

export class HelpPanel {
  #body = element("div", "help-body");
  #panel = element("section", "help panel");
  #opener;
  #tab = recall("help", "hint");
  /** @type {Rest | null} */
  #rest = null;
  /** @type {Help | null} */
  #help = null;
  #agreedGame = "";

  /** @param {HTMLElement} opener */
  constructor(opener) {
    this.#opener = opener;
    const closer = element("button", "icon-button", icon("close"));
    closer.setAttribute("aria-label", _("Close"));
    closer.addEventListener("click", () => this.#dismiss());
    const tabs = [this.#tabFor("hint", _("Hint")), this.#tabFor("count", _("Count"))];
    const head = element("div", "help-head", element("div", "segments", ...tabs), closer);
    Object.assign(this.#panel, { id: "help", hidden: true, tabIndex: -1 });
    this.#panel.setAttribute("aria-label", _("Coach"));
    this.#body.tabIndex = 0;
    this.#panel.append(head, this.#body);
    this.#panel.addEventListener("keydown", (event) => {
      if (event.key === "Escape") this.#dismiss();
      if (event.key.startsWith("Arrow")) event.stopPropagation(); // the table would take them
    });
    find("#table").append(this.#panel);
  }

  /** @param {Rest | null} rest */
  toggle(rest) {
    if (!this.#panel.hidden) return this.close();
    this.#setOpen(true);
    this.#panel.focus({ preventScroll: true });
    this.#refresh(rest);
  }

  close() {
    this.#setOpen(false);
  }

  /** @param {boolean} isOpen */
  #setOpen(isOpen) {
    this.#panel.hidden = !isOpen;
    markCall("");
    this.#opener.setAttribute("aria-expanded", String(isOpen));
    find("#table").classList.toggle("has-help", isOpen);
  }

  /** @param {Rest | null} rest null while cards move */
  follow(rest) {
    // Where the panel has taken room from the felt, it gives it back while the cards move.
    if (!rest && getComputedStyle(this.#panel).position === "absolute") this.close();
    this.#refresh(rest);
  }

  #dismiss() {
    this.close();
    this.#opener.focus();
  }

  /** @param {Rest | null} rest */
  async #refresh(rest) {
    this.#rest = rest;
    this.#help = null;
    markCall("");
    if (this.#panel.hidden) return;
    this.#say(_("Waiting for your turn…"));
    if (!rest?.game.view.legal.length) return;
    if (!rest.game.assisted && rest.game.id !== this.#agreedGame) return this.#askFirst(rest);
    this.#say(_("The coach is looking…"));
    const help = await post(`/games/${rest.game.id}/hint`).catch(messageOf);
    if (rest !== this.#rest) return;
    if (typeof help === "string") return this.#say(help);
    if (help.version === rest.game.version) this.#help = help;
    this.#draw();
  }

  /** @param {Rest} rest */
  #askFirst(rest) {
    const agree = element("button", "button primary", _("Use the coach"));
    agree.id = "use-coach";
    agree.addEventListener("click", () => {
      this.#agreedGame = rest.game.id;
      this.#panel.focus({ preventScroll: true });
      this.#refresh(rest);
    });
    this.#say(
      _("The coach sees only what you see. This game will be marked as played with hints."),
    );
    this.#body.append(agree);
  }

  #draw() {
    if (!this.#help?.hint || !this.#rest) return;
    const { hint, meter: reading, places } = this.#help;
    const { table, game } = this.#rest;
    if (this.#tab === "count") {
      const meters = reading ? [meter(reading)] : [];
      return this.#body.replaceChildren(...meters, tracker(places, game.view));
    }
    const { choices } = hint;
    // Whether to raise and what to play are two questions, and each gets its answer.
    const otherwise = choices.find(({ action }) => action !== "raise") ?? choices[0];
    const list = choiceList(hint, {
      rules: game.rules,
      bidding: game.view,
      opened: [...CALLS, otherwise.action],
      show: (cards) => table.choose(cards),
    });
    const advice = game.view.offer ? "" : adviceOnRaising(choices);
    this.#body.replaceChildren(...(advice ? [element("p", "advice", advice)] : []), list);
    table.choose(cardsOf(choices[0].action));
    markCall(choices[0].action);
  }

  /** @param {string} text */
  #say(text) {
    this.#body.replaceChildren(element("p", "", text));
  }

  /**
   * @param {string} value
   * @param {string} label
   */
  #tabFor(value, label) {
    const radio = element("input");
    Object.assign(radio, { type: "radio", name: "help", value, checked: value === this.#tab });
    radio.addEventListener("change", () => {
      this.#tab = value;
      remember("help", value);
      this.#draw();
    });
    return element("label", "", radio, element("span", "", label));
  }
}

/** @param {string} action a call has no cards to lift, so its button is ringed instead */
function markCall(action) {
  for (const call of CALLS) {
    find(`#actions [data-kind=${call}]`).classList.toggle("is-advised", call === action);
  }
}

/** @param {Choice[]} choices best first */
function adviceOnRaising(choices) {
  const raise = choices.find(({ action }) => action === "raise");
  if (!raise) return "";
  const other = raise === choices[0] ? choices[1] : raise;
  if (!other.is_mistake) return _("Raising is a close call.");
  return other === raise ? _("Do not raise now.") : _("Raise now.");
}

/** @param {Meter} reading */
function meter({ points: sure, face_down, by_count, likely }) {
  const chance = likely ?? by_count;
  const bar = element(
    "p",
    "choice is-best",
    _("A claim is true"),
    element("b", "", percent(chance)),
  );
  bar.style.setProperty("--share", String(chance));
  const values = { points: points(sure), chance: percent(by_count) };
  const lines = [
    face_down
      ? ngettext(
          "You have {points} for certain, and {count} card that you have not seen.",
          "You have {points} for certain, and {count} cards that you have not seen.",
          face_down,
          values,
        )
      : _("You have exactly {points}.", values),
  ];
  if (likely === null) lines.push(_("That is by count alone: opponents discard cheap cards."));
  else if (percent(likely) !== values.chance) {
    lines.push(_("By count alone it is {chance}, but opponents choose their discards.", values));
  }
  return element("div", "meter", bar, element("p", "quiet", lines.join(" ")));
}
