// The result: who won, why, what was paid, and what to do next.

import { get, messageOf } from "../api.js";
import { element, enable, find, findAll } from "../dom.js";
import { showCheck } from "../fair/check.js";
import { showCommitment } from "../fair/line.js";
import { _, hundredthsOf, rials } from "../language.js";
import { loadProfile, onProfile, refill } from "../player.js";
import { tallyOf } from "../tally.js";
import { houseRuleLine, isMatch } from "../terms.js";
import { log } from "./commentary.js";
import { scoreSheet } from "./score-sheet.js";
import { sound } from "./sound.js";
import { paymentOf, titleOf, verdictOf, whyOf } from "./verdict.js";
import { nameOfSide, sidesInOrder, voiceOf } from "./voice.js";

/** @import {Game, Outcome, Profile, Source} from "../types.js" */
/** @import {Voice} from "./voice.js" */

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
   * @param {Source & {names: string[]}} source
   * @param {boolean} isOld whether it had ended before this page was opened
   */
  show(game, source, isOld) {
    const { outcome } = game;
    if (!outcome) return;
    const voice = voiceOf(game.view, source);
    const verdict = verdictOf(outcome.winners, voice);
    this.#game = game;
    this.#profile = null;
    this.#isOld = isOld;
    this.#panel.dataset.verdict = verdict;
    this.#refusal.textContent = "";
    this.#balance.textContent = "\u00a0";
    // A match that runs out of deals may be won by whoever lost the last.
    const ending = game.view.result?.reason === outcome.reason ? game.view.result : outcome;
    find("#verdict").replaceChildren(...titleOf(outcome, voice, isMatch(game.rules)));
    find("#why").replaceChildren(...whyOf(game.view, ending, voice));
    const sheet = isMatch(game.rules) ? [sheetOf(game.id, outcome, voice, source.names)] : [];
    find("#sheet").replaceChildren(...sheet);
    find("#result-tally").textContent = tallyOf(game);
    find("#paid").hidden = Boolean(game.tournament);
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
    log(whyOf(game.view, ending, voice));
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
    showCommitment("next-commitment", profile.commitment);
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

/**
 * @param {string} id
 * @param {Outcome} outcome
 * @param {Voice} voice
 * @param {string[]} names by seat
 */
function sheetOf(id, { deals }, voice, names) {
  const rows = sidesInOrder(voice).map((side) => ({ side, name: nameOfSide(voice, side, names) }));
  return scoreSheet(deals, rows, (deal) =>
    Object.assign(element("a"), { href: `/games/${id}/replay?deal=${deal}` }),
  );
}
