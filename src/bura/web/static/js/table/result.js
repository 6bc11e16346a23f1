// The result: who won, why, what was paid, and what to do next.

import { messageOf } from "../api.js";
import { element, enable, find, findAll } from "../dom.js";
import { showCheck } from "../fair/check.js";
import { _, hundredthsOf, rials } from "../language.js";
import { loadProfile } from "../player.js";
import { log } from "./commentary.js";
import { sound } from "./sound.js";
import { paymentOf, titleOf, verdictOf, whyOf } from "./verdict.js";

/** @import {Game} from "../types.js" */

/** @typedef {{again: (game: Game, commitment: string) => Promise<void>, leave: () => void}} Exits */

export class ResultPanel {
  #panel = find("#result");
  #refusal = find("#again-refusal");
  #balance = element("span");
  /** @type {Game | null} */
  #game = null;
  /** @type {Promise<string>} the next deal's, once it is on show */
  #commitment = Promise.resolve("");
  #isDealing = false;

  /** @param {Exits} exits */
  constructor(exits) {
    find("#again").addEventListener("click", () => this.#playAgain(exits));
    find("#change-stake").addEventListener("click", exits.leave);
    find("#show-check").addEventListener("click", () => {
      if (this.#game?.proof) showCheck(this.#game, this.#game.proof);
    });
  }

  hide() {
    this.#panel.hidden = true;
    this.#game = null;
  }

  /**
   * @param {Game} game
   * @param {string[]} named the players by seat, for a spectator
   */
  show(game, named = []) {
    const { outcome } = game;
    if (!outcome) return;
    const voice = { me: game.view.seat, named };
    const verdict = verdictOf(outcome, voice);
    this.#game = game;
    this.#panel.dataset.verdict = verdict;
    this.#refusal.textContent = "";
    this.#balance.textContent = "\u00a0";
    find("#verdict").replaceChildren(...titleOf(outcome, voice));
    find("#why").replaceChildren(...whyOf(game, outcome, voice));
    find("#paid").replaceChildren(...paymentOf(game, outcome, verdict), this.#balance);
    for (const link of findAll("[data-record]")) {
      link.setAttribute("href", `/api/v1/games/${game.id}/record`);
      link.setAttribute("download", "");
    }
    find("#review").setAttribute("href", `/games/${game.id}/replay`);
    find("#assisted").hidden = !game.assisted;
    this.#panel.hidden = false;
    sound(verdict);
    log(whyOf(game, outcome, voice));
    if (!document.querySelector("dialog[open]")) find("#verdict").focus({ preventScroll: true });
    this.#commitment = this.#showProfile();
  }

  async #showProfile() {
    try {
      const { balance, commitment } = await loadProfile();
      this.#balance.textContent = _("Balance: {balance}", {
        balance: rials(hundredthsOf(balance)),
      });
      find("#next-commitment").textContent = commitment;
      return commitment;
    } catch (error) {
      this.#refusal.textContent = messageOf(error);
      return "";
    }
  }

  /** @param {Exits} exits */
  async #playAgain(exits) {
    if (!this.#game || this.#isDealing) return;
    const game = this.#game;
    this.#isDealing = true;
    enable(find("#again"), false);
    try {
      await exits.again(game, await this.#commitment);
    } catch (error) {
      this.#refusal.textContent = messageOf(error);
      this.#commitment = this.#showProfile();
    } finally {
      this.#isDealing = false;
      enable(find("#again"), true);
    }
  }
}
