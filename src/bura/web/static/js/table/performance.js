// Playing a game's history out on the table, slowly enough to follow.

import { find } from "../dom.js";
import { _ } from "../language.js";
import { highlight } from "./boards.js";
import { narrate, prompt } from "./commentary.js";
import { hideMoment, showMoment } from "./moments.js";
import { Scene, stepsOf } from "./scene.js";
import { sound } from "./sound.js";
import { isYou } from "./voice.js";

/** @import {DealEvent, Source, View} from "../types.js" */

/** @type {Record<string, [sound: string, milliseconds: number]>} */
const STEPS = {
  deal: ["slide", 150],
  trump: ["turn", 550],
  lead: ["place", 450],
  beat: ["place", 1050],
  discard: ["place", 950],
  give_up: ["place", 950],
  take: ["gather", 520],
  draw: ["slide", 190],
  other: ["place", 600],
};
const BEFORE_THEIR_MOVE_MS = 350;
const BEFORE_COMBINATION_MS = 650;
const MOMENT_MS = 2800;
const LONGEST_COUNT_MS = 3200;

export class Performance {
  #shown = 0;
  #draw;
  #signal;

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
  }

  /**
   * Show the steps that have not been shown, and the count if the game is over.
   * @param {View} view
   */
  async playTo(view) {
    for (const step of stepsOf(view).slice(this.#shown)) await this.#perform(step, view);
    if (view.piles && !this.scene.isEnding) await this.#count(view);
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
   */
  async #perform(step, view) {
    const { kind, seat } = step;
    if (kind === "bura" || kind === "moscow") await this.#pause(BEFORE_COMBINATION_MS);
    else if (!isYou(this.scene, seat) && ["lead", "claim"].includes(kind)) {
      highlight(this.scene, seat);
      await this.#pause(BEFORE_THEIR_MOVE_MS);
    }
    const [noise, milliseconds] = STEPS[kind] ?? STEPS.other;
    this.#apply(step);
    this.#draw();
    sound(noise);
    if (showMoment(step, this.scene, view)) {
      sound("moment");
      await this.#pause(MOMENT_MS);
      hideMoment();
    } else {
      await this.#pause(milliseconds);
    }
  }

  /** @param {View} view */
  async #count(view) {
    highlight(this.scene, null);
    prompt(this.scene.lastTrick ? _("The piles are counted…") : "");
    this.#layOut(view);
    this.#draw();
    sound("gather");
    await this.#pause(1000);
    // The claimant's pile decides the game, so it is kept for last.
    const last = view.history.at(-1)?.seat ?? 0;
    const faceDown = [...this.scene.faceDown(1 - last), ...this.scene.faceDown(last)];
    for (const piece of faceDown) {
      piece.isUp = true;
      this.#draw();
      sound("turn");
      await this.#pause(Math.min(550, LONGEST_COUNT_MS / faceDown.length));
    }
    await this.#pause(450);
  }

  /** @param {View} view */
  #layOut(view) {
    this.scene.reveal(view);
    this.scene.isEnding = true;
    find("#felt").dataset.phase = "ending";
  }

  /**
   * Pauses stay under reduced motion: they are the time to read what happened.
   * @param {number} milliseconds
   */
  async #pause(milliseconds) {
    const tempo = Number(getComputedStyle(document.documentElement).getPropertyValue("--tempo"));
    // Nobody watches a hidden tab, and its timers crawl.
    if (!document.hidden) await new Promise((resolve) => setTimeout(resolve, milliseconds * tempo));
    this.#signal.throwIfAborted();
  }
}
