// The action buttons. They offer the legal actions that came with the view, and explain the rest.

import { enable, find, findAll, findDialog } from "../dom.js";
import { _, ngettext, points } from "../language.js";
import { unsettle } from "../taps.js";
import { prompt } from "./commentary.js";
import { CALLS, choiceOf, labelCalls, whyNoRaise } from "./raises.js";
import { isolated } from "./voice.js";

/** @import {View} from "../types.js" */
/** @import {Hand} from "./hand.js" */
/** @import {Scene} from "./scene.js" */

const WITH_CARDS = ["lead", "beat", "discard"];

export class Controls {
  /** @type {View | null} null unless the player may act now */
  #view = null;
  #buttons = new Map(
    findAll("#actions button").map((button) => [button.dataset.kind ?? "", button]),
  );
  /** @type {Scene | null} */
  #scene = null;
  #hand;
  #play;

  /**
   * @param {Hand} hand
   * @param {(action: string) => void} play
   */
  constructor(hand, play) {
    this.#hand = hand;
    this.#play = play;
    for (const [kind, button] of this.#buttons) {
      // A finger that came down before the turn did was not choosing this.
      let wasEarly = false;
      button.addEventListener("pointerdown", () => {
        wasEarly = !this.#view;
      });
      button.addEventListener("click", ({ detail }) => (wasEarly && detail) || this.press(kind));
    }
    find("#claim-anyway").addEventListener("click", () => this.#view && play("claim"));
  }

  /** @param {View | null} view */
  offer(view) {
    this.#view = view;
    find("#actions").setAttribute("aria-busy", String(!view));
    if (view) {
      const kinds = view.legal.map((action) => action.split(" ")[0]);
      // These are shown even when they cannot be played, to say why.
      if (view.table.length && !view.offer) kinds.push("beat");
      if (view.rules.raises === "on") kinds.push("raise");
      labelCalls(view);
      this.#showOnly(kinds);
      for (const kind of CALLS) unsettle(find(`#actions [data-kind=${kind}]`));
      // With only one way to choose the cards, they are chosen already.
      if (view.table.length === view.hand.length) this.#hand.chosen = new Set(view.hand);
    } else {
      findDialog("#claim-dialog").close();
    }
    find("#molodka-note").hidden = !(view && isOutOfTurnClaim(view));
    this.#buttons.get("claim")?.classList.toggle("is-sure", Boolean(view && isSure(view)));
    this.refresh();
  }

  /**
   * @param {View} view of a deal that is beginning
   * @param {Scene} scene
   */
  reset(view, scene) {
    this.#scene = scene;
    this.offer(null);
    labelCalls({ ...view, value: 1, offer: null });
    const claim = view.form.deal_end === "claim" ? ["claim"] : [];
    this.#showOnly([...claim, "lead", ...(view.rules.raises === "on" ? ["raise"] : [])]);
  }

  /** @param {string[]} kinds */
  #showOnly(kinds) {
    for (const [kind, button] of this.#buttons) button.hidden = !kinds.includes(kind);
  }

  /** Show what the chosen cards allow. */
  refresh() {
    for (const [kind, button] of this.#buttons) enable(button, Boolean(this.#actionOf(kind)));
    if (this.#view) prompt(...this.#advice(this.#view));
  }

  /** @param {string} kind */
  press(kind) {
    const view = this.#view;
    const action = this.#actionOf(kind);
    if (!view) return;
    if (action === "claim" && !isSure(view)) askAboutClaim(view);
    else if (action) this.#play(action);
    else if (WITH_CARDS.includes(kind)) prompt(this.#advice(view)[0], true);
    else if (kind === "raise" && view.objections.raise) prompt(whyNoRaise(view), true);
  }

  /**
   * What one tap may do with each card: only where nothing else could be meant by it.
   * @returns {Map<string, {label: string, play: () => void}>}
   */
  shortcuts() {
    const view = this.#view;
    const found = new Map();
    if (!view || this.#hand.chosen.size || isSure(view) || view.legal.includes("molodka"))
      return found;
    /** @type {Record<string, string>} */
    const labels = { lead: _("Lead"), beat: _("Beat"), discard: _("Discard") };
    for (const card of view.hand) {
      const uses = view.legal.map((action) => action.split(" ")).filter((it) => it.includes(card));
      if (!uses.length || uses.some((words) => words.length > 2)) continue;
      const [kind] = uses[0]; // a beat comes before the same card's discard
      found.set(card, { label: labels[kind], play: () => this.#play(`${kind} ${card}`) });
    }
    return found;
  }

  /** Lead or beat, whichever this turn calls for. A discard is never played by default. */
  pressMain() {
    this.press(this.#view?.table.length ? "beat" : "lead");
  }

  /**
   * The button that dropping these cards on the table stands for.
   * @param {Set<string>} cards
   */
  buttonForDrop(cards) {
    return this.#buttons.get(WITH_CARDS.find((kind) => this.#actionOf(kind, cards)) ?? "");
  }

  /**
   * @param {string} kind
   * @param {Set<string>} cards
   */
  #actionOf(kind, cards = this.#hand.chosen) {
    if (!this.#view) return undefined;
    const wanted = WITH_CARDS.includes(kind) ? `${kind} ${inOrder(this.#view, cards)}` : kind;
    return this.#view.legal.find((action) => action === wanted);
  }

  /**
   * @param {View} view
   * @returns {[text: string, isObjection: boolean]}
   */
  #advice(view) {
    const count = view.table.length;
    const chosen = this.#hand.chosen;
    if (view.offer) return [choiceOf(view.offer, view), false];
    switch (view.objections[inOrder(view, chosen)]) {
      case "mixed_suits":
        return [_("Cards led together must be of one suit."), true];
      case "wrong_count":
        return [
          ngettext(
            "Answer with exactly {count} card.",
            "Answer with exactly {count} cards.",
            count,
          ),
          chosen.size > count,
        ];
      case "does_not_beat":
        return [
          count === 1
            ? _("To beat it you need a higher card of its suit, or a trump. You can discard.")
            : _("Each led card needs a higher one of its suit, or a trump. You can discard."),
          true,
        ];
    }
    const holder = this.#scene && holderOf(this.#scene);
    if (!chosen.size) return [invitation(view, holder), false];
    if (!count) return [_("Lead when you are ready."), false];
    if (holder?.isPartner) return [_("That beats your partner. Beat, or discard."), false];
    return [
      holder
        ? _("That beats them. Beat, or discard.")
        : _("That beats the lead. Beat, or discard."),
      false,
    ];
  }
}

/**
 * Who holds the trick, where it could be more than one player.
 * @param {Scene} scene
 */
function holderOf({ holder, named, sides, me }) {
  if (!holder || sides.length === 2) return null;
  return { name: isolated(named[holder.seat]), isPartner: sides[holder.seat] === sides[me] };
}

/**
 * @param {View} view
 * @param {ReturnType<typeof holderOf>} holder
 */
function invitation(view, holder) {
  const count = view.table.length;
  if (isSure(view)) return _("You have enough points face up. Claim to win!");
  if (view.legal.includes("pass")) return _("The cards have run out. Claim, or pass for a draw.");
  if (view.legal.includes("molodka")) {
    return view.legal.includes("claim")
      ? _("You hold Molodka! Lead it instead, claim out of turn, or answer as usual.")
      : _("You hold Molodka! Lead it instead, or answer as usual.");
  }
  if (!count) return _("Your lead. Choose one or more cards of one suit.");
  if (holder) {
    const holds = holder.isPartner
      ? _("Your partner holds the trick.")
      : _("{name} holds the trick.", { name: holder.name });
    const choose = ngettext(
      "Beat or discard {count} card.",
      "Beat or discard {count} cards.",
      count,
    );
    return `${holds} ${choose}`;
  }
  return ngettext(
    "Your turn. Choose {count} card to beat or to discard.",
    "Your turn. Choose {count} cards to beat or to discard.",
    count,
  );
}

/** @param {View} view */
const isOutOfTurnClaim = (view) => view.table.length > 0 && view.legal.includes("claim");

/** @param {View} view */
const isSure = (view) => view.legal.includes("claim") && view.points[view.seat] >= view.target;

/**
 * @param {View} view
 * @param {Set<string>} cards
 */
const inOrder = (view, cards) => view.hand.filter((card) => cards.has(card)).join(" ");

/** @param {View} view */
function askAboutClaim(view) {
  const faceUp = view.points[view.seat];
  const faceDown = view.face_down[view.seat];
  const values = { points: points(faceUp), lacking: view.target - faceUp };
  find("#claim-risk").textContent = faceDown
    ? ngettext(
        "You have {points} face up. Unless your {count} face-down card is worth {lacking} or more, you lose the deal.",
        "You have {points} face up. Unless your {count} face-down cards are worth {lacking} or more, you lose the deal.",
        faceDown,
        values,
      )
    : _("You have {points} and no face-down cards, so this claim would lose the deal.", values);
  find("#claim-molodka").hidden = !isOutOfTurnClaim(view);
  findDialog("#claim-dialog").showModal();
}
