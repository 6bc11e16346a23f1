// Choosing cards from the hand, by tap, click, drag or key.

import { name, suitOf } from "../cards.js";
import { element, find } from "../dom.js";
import { _ } from "../language.js";
import { isRepeatTap } from "../taps.js";
import { transformOf } from "./stage.js";

/** @import {Place} from "./fitting.js" */
/** @import {Piece} from "./scene.js" */
/** @import {Drag} from "./stage.js" */

const LABEL_SEEN_MS = 400;
const DRAG_FROM_PIXELS = 10;
const DROP_FROM_HEIGHTS = 0.55; // how far up a card must be carried, in its own heights

export class Hand {
  /** @type {Set<string>} */
  chosen = new Set();
  /** @type {Drag | null} */
  drag = null;
  /** Whether letting go now would play the dragged cards. */
  wouldDrop = false;

  #group = find("#hand");
  /** @type {Map<string, HTMLElement>} in the order shown */
  #grips = new Map();
  /** @type {Map<string, {label: string, play: () => void}>} */
  #shortcuts = new Map();
  #listener;

  /** @param {{choose: () => void, move: () => void, drop: () => void}} listener */
  constructor(listener) {
    this.#listener = listener;
  }

  get cards() {
    return [...this.#grips.keys()];
  }

  /** The card whose button has the focus. */
  get focused() {
    return this.cards.find((card) => this.#grips.get(card) === document.activeElement);
  }

  /**
   * Lay a button over each card of the hand.
   * @param {Piece[]} pieces
   * @param {string} trumpCard
   * @param {Map<Piece, Place>} places
   */
  cover(pieces, trumpCard, places) {
    const old = this.#grips;
    this.#grips = new Map();
    for (const piece of pieces) {
      const card = piece.card ?? "";
      const grip = old.get(card) ?? this.#makeGrip(card, suitOf(card) === suitOf(trumpCard));
      grip.setAttribute("aria-pressed", String(this.chosen.has(card)));
      grip.style.transform = transformOf(/** @type {Place} */ (places.get(piece)));
      this.#grips.set(card, grip);
    }
    for (const [card, grip] of old) {
      if (this.#grips.has(card)) continue;
      if (grip === document.activeElement) this.#group.focus();
      if (this.drag?.cards.has(card)) this.drag = null;
      grip.remove();
      this.chosen.delete(card);
    }
    // Only new buttons are inserted: moving one would take its focus away.
    for (const [index, grip] of [...this.#grips.values()].entries()) {
      if (!grip.isConnected) this.#group.insertBefore(grip, this.#group.children[index] ?? null);
    }
  }

  /**
   * Put a label on each card that one tap on it would play.
   * @param {Map<string, {label: string, play: () => void}>} shortcuts
   */
  label(shortcuts) {
    this.#shortcuts = shortcuts;
    for (const [card, grip] of this.#grips) {
      const text = shortcuts.get(card)?.label ?? "";
      if (text === (grip.firstElementChild?.getAttribute("data-label") ?? "")) continue;
      const label = element("span", "one-tap");
      label.dataset.label = text;
      label.setAttribute("aria-hidden", "true");
      // Until it has been seen, a tap there was aimed at the card, and only chooses it.
      setTimeout(() => label.setAttribute("data-armed", ""), LABEL_SEEN_MS);
      grip.replaceChildren(...(text ? [label] : []));
    }
  }

  /** @param {string | undefined} card */
  toggle(card) {
    if (!card) return;
    if (!this.chosen.delete(card)) this.chosen.add(card);
    this.#listener.choose();
  }

  /** @param {number} step 0 for the first card, or -1 or 1 for a neighbour of the focused one */
  moveFocus(step) {
    const { cards, focused } = this;
    const index = step && focused ? (cards.indexOf(focused) + step) % cards.length : 0;
    this.#grips.get(cards.at(index) ?? "")?.focus({ preventScroll: true });
  }

  /**
   * @param {string} card
   * @param {boolean} isTrump
   */
  #makeGrip(card, isTrump) {
    const grip = element("button", "grip");
    grip.dataset.card = card;
    grip.setAttribute(
      "aria-label",
      isTrump ? _("{card}, trump", { card: name(card) }) : name(card),
    );
    let wasDragged = false;
    let wasOnLabel = false;
    grip.addEventListener("click", ({ detail }) => {
      // A drag ends with a click too. One from a key or a screen reader has no detail.
      if (wasDragged && detail) return;
      const shortcut = wasOnLabel && detail && !isRepeatTap() && this.#shortcuts.get(card);
      if (shortcut) shortcut.play();
      else this.toggle(card);
    });
    grip.addEventListener("pointerdown", (down) => {
      if (down.button || this.drag) return;
      wasDragged = false;
      wasOnLabel = down.target !== grip;
      grip.setPointerCapture(down.pointerId);
      grip.onpointermove = (event) => {
        const [x, y] = [event.clientX - down.clientX, event.clientY - down.clientY];
        wasDragged ||= Math.hypot(x, y) > DRAG_FROM_PIXELS;
        if (!wasDragged) return;
        this.drag = { cards: new Set([...this.chosen, card]), x, y };
        this.wouldDrop = -y > grip.getBoundingClientRect().height * DROP_FROM_HEIGHTS;
        this.#listener.move();
      };
      grip.onpointerup = grip.onpointercancel = ({ type }) => {
        grip.onpointermove = null;
        if (this.drag) this.#letGo(this.drag, type === "pointerup");
      };
    });
    return grip;
  }

  /**
   * @param {Drag} drag
   * @param {boolean} isMeant
   */
  #letGo(drag, isMeant) {
    this.drag = null;
    // A short pull upwards is a tap that slipped.
    if (isMeant && drag.y < 0) this.chosen = drag.cards;
    if (isMeant && this.wouldDrop) this.#listener.drop();
    else this.#listener.choose();
  }
}
