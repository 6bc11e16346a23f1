// Stepping through a finished game. Each stop is the table just before a move, or at the end.

import { enable, find, findAll, findInput } from "../dom.js";
import { Table } from "../table/table.js";
import { nameOfSide } from "../table/voice.js";
import { cardsOf } from "./actions.js";
import { setInAddress } from "./address.js";
import { namesIn } from "./names.js";

/** @import {Voice} from "../table/voice.js" */
/** @import {Position} from "../types.js" */
/** @import {Replay} from "./types.js" */

/** Sends "change" when the deal, the stop or the seat does. */
export class Viewer extends EventTarget {
  #table = new Table();
  #slider = findInput("#slider");
  #isOpen;
  #isMoving = false;
  /** Whether the link or the reader has chosen a move. */
  isPlaced;

  /** @param {Replay} replay */
  constructor(replay) {
    super();
    const query = new URLSearchParams(location.search);
    const seat = Object.keys(replay.views).indexOf(query.get("seat") ?? "");
    this.replay = replay;
    this.rules = replay.views[0].rules;
    this.sides = replay.views[0].form.sides;
    this.names = namesIn(replay);
    this.deals = replay.deals ?? [replay];
    const deal = Math.trunc(Number(query.get("deal"))) - 1;
    this.dealIndex = deal in this.deals ? deal : 0;
    this.seat = seat < 0 ? (replay.seat ?? 0) : seat;
    this.stop = this.#within(Math.trunc(Number(query.get("move"))) - 1 || 0);
    this.isPlaced = query.has("move");
    this.#isOpen = query.get("cards") === "up";
    this.isDealPlaced = query.has("deal");
    this.#listen();
    document.body.classList.add("at-table");
    this.#open();
  }

  get deal() {
    return this.deals[this.dealIndex];
  }

  get last() {
    return this.deal.actions.length;
  }

  /** @returns {Voice} the table's: the reader is "you" only while their seat is at the bottom */
  get voice() {
    const { seat: me, sides, names, replay } = this;
    const named = names.map((name, seat) => (seat === me && seat === replay.seat ? null : name));
    return { me, sides, named };
  }

  /** @param {number} side */
  nameOfSide(side) {
    return nameOfSide(this.voice, side, this.names);
  }

  /**
   * @param {number} wanted
   * @param {number} dealIndex
   */
  go(wanted, dealIndex = this.dealIndex) {
    const isSameDeal = dealIndex === this.dealIndex;
    this.dealIndex = dealIndex;
    const stop = this.#within(wanted);
    this.isPlaced = true;
    if (isSameDeal && stop === this.stop) return;
    // One step on is played out, unless the reader is going faster than the cards.
    const isPlayed = isSameDeal && stop === this.stop + 1 && !this.#isMoving;
    this.stop = stop;
    this.#table[isPlayed ? "show" : "jump"](this.#position());
    this.#changed();
  }

  /** @param {number} seat */
  sitAt(seat) {
    this.#turn(seat, this.#isOpen);
  }

  /** To what is on show, for somebody else: in their own language. */
  link() {
    const link = this.#writeAddress();
    link.searchParams.set("move", String(this.stop + 1));
    if (this.replay.deals) link.searchParams.set("deal", String(this.dealIndex + 1));
    link.searchParams.delete("lang");
    return link.href;
  }

  /** @param {string[]} cards raised if they are in the hand at the bottom */
  raise(cards) {
    this.#table.choose(cards);
  }

  #listen() {
    /** @type {Record<string, () => void>} */
    const commands = {
      Home: () => this.#step(-1, 0),
      ArrowLeft: () => this.#step(-1, this.stop - 1),
      ArrowRight: () => this.#step(1, this.stop + 1),
      End: () => this.#step(1, this.last),
      KeyS: () => this.sitAt((this.seat + 1) % this.sides.length),
      KeyU: () => this.#turn(this.seat, !this.#isOpen),
    };
    for (const button of findAll("[data-key]")) {
      button.addEventListener("click", commands[button.dataset.key ?? ""]);
    }
    document.addEventListener("keydown", (event) => {
      const command = commands[event.key] ?? commands[event.code];
      const isElsewhere = event.ctrlKey || event.metaKey || event.altKey;
      if (!command || isElsewhere || document.querySelector("dialog[open]")) return;
      event.preventDefault();
      command();
    });
    this.#slider.addEventListener("input", () => this.go(Number(this.#slider.value)));
    document.addEventListener("table:busy", () => {
      this.#isMoving = true;
    });
    document.addEventListener("table:rest", () => {
      this.#isMoving = false;
      this.raise(cardsOf(this.deal.actions[this.stop] ?? ""));
    });
  }

  /**
   * From either end of a deal, a step goes into its neighbour.
   * @param {number} way -1 or 1
   * @param {number} stop
   */
  #step(way, stop) {
    const isAtEnd = this.stop === (way < 0 ? 0 : this.last);
    if (!isAtEnd) this.go(stop);
    else if (this.dealIndex + way in this.deals)
      this.go(way < 0 ? Infinity : 0, this.dealIndex + way);
  }

  /**
   * @param {number} seat
   * @param {boolean} isOpen
   */
  #turn(seat, isOpen) {
    this.seat = seat;
    this.#isOpen = isOpen;
    this.#open();
  }

  #open() {
    const source = { names: this.voice.named, computers: this.replay.computers };
    this.#table.open(this.#position(), { ...source, isOpen: this.#isOpen });
    find("#all-up").setAttribute("aria-pressed", String(this.#isOpen));
    this.#changed();
  }

  /** @returns {Position} */
  #position() {
    const { views, stops, ended, winners } = this.deal;
    const { events, ...then } = stops[this.stop];
    const view = views[this.seat];
    // Each seat saw all of its own cards, so between them they saw everything.
    const history = view.history
      .slice(0, events)
      .map((event, index) => (this.#isOpen ? views[event.seat].history[index] : event));
    if (this.stop === this.last && ended !== "unfinished") {
      return { view: { ...view, history }, outcome: { winners } };
    }
    return { view: { ...view, ...then, history, result: null, hands: null, piles: null } };
  }

  #changed() {
    this.#slider.max = String(this.last);
    this.#slider.value = String(this.stop);
    for (const button of findAll("[data-goes]")) {
      const [way, end] = button.dataset.goes === "back" ? [-1, 0] : [1, this.last];
      enable(button, this.stop !== end || this.dealIndex + way in this.deals);
    }
    this.#writeAddress();
    this.dispatchEvent(new Event("change"));
  }

  #writeAddress() {
    return setInAddress({
      deal:
        this.replay.deals && (this.isPlaced || this.isDealPlaced)
          ? String(this.dealIndex + 1)
          : null,
      move: this.isPlaced ? String(this.stop + 1) : null,
      seat: String(this.seat),
      cards: this.#isOpen ? "up" : null,
    });
  }

  /** @param {number} stop */
  #within(stop) {
    return Math.max(0, Math.min(this.last, stop));
  }
}
