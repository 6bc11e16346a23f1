// Playing a deal's history out on the table, slowly enough to follow and no slower.

import { find } from "../dom.js";
import { _ } from "../language.js";
import { highlight } from "./boards.js";
import { narrate, prompt } from "./commentary.js";
import { hideMoment, showMoment } from "./moments.js";
import { Scene, stepsOf } from "./scene.js";
import { sound } from "./sound.js";
import { isYou } from "./voice.js";

/** @import {DealEvent, Source, View} from "../types.js" */

/**
 * How long each step is left to be seen. You know what you did, so yours need less.
 * @type {Record<string, [sound: string, theirsMs: number, yoursMs: number]>}
 */
const STEPS = {
  deal: ["slide", 70, 70],
  trump: ["turn", 300, 300],
  lead: ["place", 400, 300],
  beat: ["place", 800, 450],
  discard: ["place", 650, 400],
  give_up: ["place", 650, 650],
  take: ["gather", 280, 280],
  draw: ["slide", 90, 90],
  accept: ["phrase", 700, 200],
  fold: ["gather", 700, 200],
  other: ["place", 300, 100],
};
/** @type {Record<string, [theirsMs: number, yoursMs: number]>} */
const MOMENTS = { claim: [1100, 2200], raise: [1300, 700], other: [2200, 2200] };
const TURNS = ["lead", "beat", "discard", "molodka", "claim", "raise"];
const BEFORE_COMBINATION_MS = 450;
const LAY_OUT_MS = 550;
const TURN_MS = 300;
const LONGEST_COUNT_MS = 1000;
const AFTER_COUNT_MS = 250;
const INTERVAL_MS = 1700;
const PENALTIES_MS = 2800;

export class Performance {
  #shown = 0;
  #draw;
  #signal;
  #isSkipping = false;
  #wake = () => {};

  /**
   * @param {View} view
   * @param {Source} source
   * @param {() => void} draw
   * @param {AbortSignal} signal stops the performance, by throwing from its next pause
   */
  constructor(view, source, draw, signal) {
    this.scene = new Scene(view, source);
    this.#draw = draw;
    this.#signal = signal;
    hideMoment();
    find("#felt").dataset.phase = "play";
  }

  /**
   * Jump to the present, as after a reload.
   * @param {View} view
   */
  skipTo(view) {
    for (const step of stepsOf(view).slice(this.#shown)) this.#apply(step);
    if (!view.piles) return;
    this.#layOut(view);
    for (const piece of this.scene.piles.flat()) piece.isUp = true;
    this.scene.isScored = true;
  }

  /**
   * Show the steps that have not been shown, and the count if the deal is over.
   * @param {View} view
   */
  async playTo(view) {
    const steps = stepsOf(view).slice(this.#shown);
    for (const step of steps) {
      // The player may act while the last cards are still settling.
      await this.#perform(step, view, step === steps.at(-1) && view.legal.length > 0);
    }
    if (view.piles && !this.scene.isEnding) await this.#count(view);
  }

  /** Leave a deal's result up for long enough to read. */
  async linger() {
    this.settle();
    await this.#pause(this.scene.form.has_penalties ? PENALTIES_MS : INTERVAL_MS);
  }

  /** Take no more pauses until `settle`. */
  skip() {
    this.#isSkipping = true;
    this.#wake();
  }

  settle() {
    this.#isSkipping = false;
  }

  /** @param {DealEvent} step */
  #apply(step) {
    this.scene.apply(step);
    this.#shown += 1;
    narrate(step, this.scene);
  }

  /**
   * @param {DealEvent} step
   * @param {View} view
   * @param {boolean} handsOver whether the player is to act after it
   */
  async #perform(step, view, handsOver) {
    const { kind, seat } = step;
    const isYours = Number(isYou(this.scene, seat));
    if (kind === "bura" || kind === "moscow") await this.#pause(BEFORE_COMBINATION_MS);
    else if (!isYours && TURNS.includes(kind)) highlight(this.scene, [seat]);
    const [noise, ...waits] = STEPS[kind] ?? STEPS.other;
    this.#apply(step);
    this.#draw();
    this.#sound(noise);
    if (showMoment(step, this.scene, view)) {
      this.#sound("moment");
      await this.#pause((MOMENTS[kind] ?? MOMENTS.other)[isYours]);
      hideMoment();
    } else if (!handsOver) {
      await this.#pause(waits[isYours]);
    }
  }

  /** @param {View} view */
  async #count(view) {
    highlight(this.scene, []);
    prompt(this.scene.lastTrick ? _("The piles are counted…") : "");
    this.#layOut(view);
    this.#draw();
    this.#sound("gather");
    await this.#pause(LAY_OUT_MS);
    // The claimant's pile decides the deal, so it is kept for last.
    const last = this.scene.sides[view.history.at(-1)?.seat ?? 0];
    const others = [...this.scene.piles.keys()].filter((side) => side !== last);
    const faceDown = [...others, last].flatMap((side) => this.scene.faceDown(side));
    for (const piece of faceDown) {
      piece.isUp = true;
      this.#draw();
      this.#sound("turn");
      await this.#pause(Math.min(TURN_MS, LONGEST_COUNT_MS / faceDown.length));
    }
    await this.#pause(AFTER_COUNT_MS);
    this.scene.isScored = true;
    this.#draw();
  }

  /** @param {View} view */
  #layOut(view) {
    this.scene.reveal(view);
    this.scene.isEnding = true;
    find("#felt").dataset.phase = "ending";
    find("#felt").classList.toggle("is-played-out", !this.scene.hands.flat().length);
  }

  /** @param {string} name */
  #sound(name) {
    if (!this.#isSkipping) sound(name);
  }

  /**
   * Pauses stay under reduced motion: they are the time to read what happened.
   * @param {number} milliseconds
   */
  async #pause(milliseconds) {
    const tempo = Number(getComputedStyle(document.documentElement).getPropertyValue("--tempo"));
    // Nobody watches a hidden tab, and its timers crawl.
    if (!document.hidden && !this.#isSkipping) {
      await new Promise((resolve) => {
        this.#wake = () => resolve(null);
        setTimeout(resolve, milliseconds * tempo);
      });
    }
    this.#signal.throwIfAborted();
  }
}
