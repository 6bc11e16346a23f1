// The result: who won, why, what was paid, and what to do next.

import { get, messageOf } from "../api.js";
import { element, enable, find, findAll } from "../dom.js";
import { showCheck } from "../fair/check.js";
import { houseRuleLine } from "../house-rule.js";
import { _, hundredthsOf, rials } from "../language.js";
import { loadProfile, onProfile, refill } from "../player.js";
import { log } from "./commentary.js";
import { sound } from "./sound.js";
import { paymentOf, titleOf, verdictOf, whyOf } from "./verdict.js";

/** @import {Game, Profile} from "../types.js" */

/** @typedef {{again: (game: Game, commitment: string) => Promise<void>, leave: () => void}} Exits */

export class ResultPanel {
  #panel = find("#result");
  #refusal = find("#again-refusal");
  #balance = element("span");
  /** @type {Game | null} */
  #game = null;
  /** @type {Profile | null} as it is on show */
  #profile = null;
  #isOld = false;
  #isDealing = false;

  /** @param {Exits} exits */
  constructor(exits) {
    find("#again").addEventListener("click", () =>
      this.#attempt(async (game) =>
        exits.again(game, (this.#profile ?? (await loadProfile())).commitment),
      ),
    );
    find("#result-refill").addEventListener("click", () => this.#attempt(refill));
    onProfile((profile) => this.#game && this.#showProfile(profile));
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
   * @param {object} how
   * @param {string[]} [how.named] the players by seat, for a spectator
   * @param {boolean} how.isOld whether it had ended before this page was opened
   */
  show(game, { named = [], isOld }) {
    const { outcome } = game;
    if (!outcome) return;
    const voice = { me: game.view.seat, named };
    const verdict = verdictOf(outcome, voice);
    this.#game = game;
    this.#profile = null;
    this.#isOld = isOld;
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
    find("#result-rule").textContent = houseRuleLine(game.rules);
    this.#panel.hidden = false;
    sound(verdict);
    log(whyOf(game, outcome, voice));
    if (!document.querySelector("dialog[open]")) find("#verdict").focus({ preventScroll: true });
    const loads = [loadProfile(), isOld && game.seat !== null && this.#showBalanceAfter(game)];
    Promise.all(loads).catch((error) => {
      this.#refusal.textContent = messageOf(error);
    });
  }

  /** @param {Game} game */
  async #showBalanceAfter(game) {
    const balance = rials(hundredthsOf((await get(`/games/${game.id}/balance`)).balance));
    if (game !== this.#game) return;
    this.#balance.textContent = _("Balance after this game: {balance}", { balance });
  }

  /** @param {Profile} profile */
  #showProfile(profile) {
    if (this.#profile && profile.balance !== this.#profile.balance) this.#refusal.textContent = "";
    this.#profile = profile;
    const balance = rials(hundredthsOf(profile.balance));
    if (!this.#isOld) this.#balance.textContent = _("Balance: {balance}", { balance });
    find("#next-commitment").textContent = profile.commitment;
    find("#result-refill").hidden = !profile.can_refill;
    find("#again").hidden = profile.can_refill;
  }

  /** @param {(game: Game) => Promise<unknown>} work */
  async #attempt(work) {
    if (!this.#game || this.#isDealing) return;
    this.#isDealing = true;
    this.#refusal.textContent = "";
    enable(find("#again"), false);
    try {
      await work(this.#game);
    } catch (error) {
      this.#refusal.textContent = messageOf(error);
      loadProfile().catch(messageOf);
    } finally {
      this.#isDealing = false;
      enable(find("#again"), true);
    }
  }
}
