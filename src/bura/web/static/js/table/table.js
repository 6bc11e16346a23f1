// The table: it draws whatever version of the game is newest, and sends the player's actions.

import { get, messageOf, post } from "../api.js";
import { find, findAll, findDialog } from "../dom.js";
import { witness } from "../fair/receipts.js";
import { _ } from "../language.js";
import { follow } from "../live.js";
import { highlight, showFigures, showTerms } from "./boards.js";
import { clearCommentary, prompt } from "./commentary.js";
import { Controls } from "./controls.js";
import { Hand } from "./hand.js";
import { listenToKeys } from "./keys.js";
import { showLastTrick } from "./last-trick.js";
import { Performance } from "./performance.js";
import { ResultPanel, verdictOf } from "./result.js";
import { sound } from "./sound.js";
import { Stage } from "./stage.js";

/** @import {Game} from "../types.js" */
/** @import {Exits} from "./result.js" */

/**
 * One game on the table.
 * @typedef {object} Sitting
 * @property {Game} game the newest version known
 * @property {Performance} performance
 * @property {AbortController} end
 * @property {boolean} isPerforming
 */

export class Table {
  /** @type {Sitting | null} */
  #sitting = null;
  #felt = find("#felt");
  #stage = new Stage();
  #hand = new Hand({
    choose: () => this.#refresh(),
    move: () => this.#drawCards(),
    drop: () => this.#drop(),
  });
  #controls = new Controls(this.#hand, (action) =>
    this.#send("actions", { action, version: this.#sitting?.game.version }),
  );
  #result;

  /** @param {Exits} exits */
  constructor(exits) {
    this.#result = new ResultPanel(exits);
    listenToKeys(this.#hand, this.#controls);
    find("#resign-anyway").addEventListener("click", () => this.#send("resign", {}));
    for (const opener of findAll("#show-last-trick, .pile")) {
      opener.addEventListener("click", () => {
        if (this.#sitting) showLastTrick(this.#sitting.performance.scene);
      });
    }
    new ResizeObserver(() => this.#stage.atOnce(() => this.#drawCards())).observe(this.#felt);
    // Spots also move when a row of buttons or the result comes and goes.
    const spots = new ResizeObserver(() => this.#drawCards());
    for (const spot of findAll("[data-spot]")) spots.observe(spot);
  }

  /**
   * @param {Game} game
   * @param {boolean} isNew whether to show it from the first card dealt
   */
  open(game, isNew) {
    this.close();
    const end = new AbortController();
    const performance = new Performance(game.view, () => this.#draw(), end.signal);
    const sitting = { game, performance, end, isPerforming: false };
    this.#sitting = sitting;
    showTerms(game);
    witness(game);
    if (isNew) find("#hand").focus({ preventScroll: true });
    else performance.skipTo(game.view);
    this.#stage.atOnce(() => this.#draw());
    if (!game.outcome) {
      follow(game.id, (message) => message.type === "game" && this.#receive(message), end.signal);
    }
    this.#catchUp(sitting);
  }

  close() {
    this.#sitting?.end.abort();
    this.#sitting = null;
    this.#hand.chosen.clear();
    this.#controls.reset();
    this.#stage.clear();
    this.#result.hide();
    clearCommentary();
  }

  /** @param {Game} game */
  #receive(game) {
    const sitting = this.#sitting;
    if (sitting?.game.id !== game.id || game.version <= sitting.game.version) return;
    sitting.game = game;
    witness(game);
    this.#catchUp(sitting);
  }

  /**
   * Perform up to the newest version, including any that arrive meanwhile.
   * @param {Sitting} sitting
   */
  async #catchUp(sitting) {
    if (sitting.isPerforming) return;
    sitting.isPerforming = true;
    this.#controls.offer(null);
    try {
      for (let shown = null; shown !== sitting.game; ) {
        shown = sitting.game;
        await sitting.performance.playTo(shown.view);
      }
      sitting.end.signal.throwIfAborted();
      sitting.isPerforming = false;
      this.#rest(sitting);
    } catch (error) {
      if (!sitting.end.signal.aborted) throw error;
    }
  }

  /** @param {Sitting} sitting */
  #rest({ game, performance }) {
    highlight(performance.scene, game.outcome ? game.outcome.winner : game.view.turn);
    if (game.outcome) {
      findDialog("#resign-dialog").close();
      this.#result.show(game, game.outcome);
      sound(verdictOf(game, game.outcome));
    } else if (game.view.legal.length) {
      this.#controls.offer(game.view);
      this.#drawCards();
      if (document.activeElement?.matches("body, #hand, #actions *")) this.#hand.moveFocus(0);
    } else {
      prompt(_("Your opponent is thinking…"));
    }
  }

  /**
   * @param {string} route
   * @param {object} body
   */
  async #send(route, body) {
    const sitting = this.#sitting;
    if (!sitting) return;
    const { id, version } = sitting.game;
    this.#controls.offer(null);
    find("#hand").focus({ preventScroll: true });
    try {
      this.#receive(await post(`/games/${id}/${route}`, body));
    } catch (error) {
      const message = messageOf(error);
      await get(`/games/${id}`).then((game) => this.#receive(game), messageOf);
      if (sitting !== this.#sitting || sitting.game.version !== version) return;
      if (!sitting.isPerforming) this.#rest(sitting);
      prompt(message, true);
    }
  }

  #drop() {
    const button = this.#controls.buttonForDrop(this.#hand.chosen);
    this.#refresh();
    if (button) button.click();
    else this.#controls.pressMain();
  }

  #refresh() {
    this.#controls.refresh();
    this.#drawCards();
  }

  #draw() {
    if (this.#sitting) showFigures(this.#sitting.performance.scene, this.#sitting.game.view.target);
    this.#drawCards();
  }

  #drawCards() {
    if (!this.#sitting) return;
    const { scene } = this.#sitting.performance;
    const { chosen, drag, wouldDrop } = this.#hand;
    this.#hand.cover(scene, this.#stage.draw(scene, chosen, drag));
    const button = drag && this.#controls.buttonForDrop(drag.cards);
    find("#drop-label").textContent = button?.textContent ?? "";
    this.#felt.classList.toggle("is-dragging", Boolean(button));
    this.#felt.classList.toggle("would-drop", wouldDrop);
  }
}
