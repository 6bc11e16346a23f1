// The result: who won, why, what was paid, and what to do next.

import { messageOf } from "../api.js";
import { element, enable, find, findAll } from "../dom.js";
import { showCheck } from "../fair/check.js";
import { _, hundredthsOf, points, rials, weave } from "../language.js";
import { loadProfile } from "../player.js";
import { log } from "./commentary.js";
import { sound } from "./sound.js";

/** @import {Game, Outcome, Terms} from "../types.js" */

/** @typedef {{deal: (terms: Terms, commitment: string) => Promise<void>, leave: () => void}} Exits */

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
   * @param {Outcome} outcome
   */
  show(game, outcome) {
    const verdict = verdictOf(game, outcome);
    const title = { won: _("You win!"), lost: _("You lose"), draw: _("A draw") }[verdict];
    const why = whyOf(game, outcome, verdict === "won");
    this.#game = game;
    this.#panel.dataset.verdict = verdict;
    this.#refusal.textContent = "";
    this.#balance.textContent = "\u00a0";
    find("#verdict").textContent = title;
    find("#why").textContent = why;
    find("#paid").replaceChildren(...paymentOf(game, outcome, verdict), this.#balance);
    for (const link of findAll("[data-record]")) {
      link.setAttribute("href", `/api/v1/games/${game.id}/record`);
      link.setAttribute("download", "");
    }
    find("#review").setAttribute("href", `/games/${game.id}/replay`);
    find("#assisted").hidden = !game.assisted;
    this.#panel.hidden = false;
    sound(verdict);
    log([why]);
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
    const { bot, stake, view } = this.#game;
    this.#isDealing = true;
    enable(find("#again"), false);
    try {
      const opponent = bot?.split("@")[0] ?? "";
      await exits.deal({ opponent, stake, rules: view.rules }, await this.#commitment);
    } catch (error) {
      this.#refusal.textContent = messageOf(error);
      this.#commitment = this.#showProfile();
    } finally {
      this.#isDealing = false;
      enable(find("#again"), true);
    }
  }
}

/**
 * @param {Game} game
 * @param {Outcome} outcome
 */
function verdictOf({ seat }, { winner }) {
  if (winner === null) return "draw";
  return winner === seat ? "won" : "lost";
}

/**
 * @param {Game} game
 * @param {Outcome} outcome
 * @param {boolean} hasWon
 */
function whyOf({ seat, view }, { reason }, hasWon) {
  const totals = view.result?.points ?? [0, 0];
  const mine = { points: points(totals[seat]), target: view.target };
  const theirs = { points: points(totals[1 - seat]), target: view.target };
  switch (reason) {
    case "claim":
      return hasWon
        ? _("Your claim was true: your pile holds {points}.", mine)
        : _("Your opponent's claim was true: their pile holds {points}.", theirs);
    case "false_claim":
      return hasWon
        ? _("Your opponent's claim was false: {points}, short of {target}.", theirs)
        : _("Your claim was false: {points}, short of {target}.", mine);
    case "bura":
      return hasWon
        ? _("Your Bura, three trumps, wins whatever the points.")
        : _("Your opponent's Bura, three trumps, wins whatever the points.");
    case "moscow":
      return hasWon
        ? _("Your Moscow, three aces, wins at once.")
        : _("Your opponent's Moscow, three aces, wins at once.");
    case "resigned":
      return hasWon ? _("Your opponent resigned.") : _("You resigned.");
    case "timeout":
      return hasWon ? _("Your opponent ran out of time.") : _("You ran out of time.");
    default:
      return _("The cards ran out, and nobody claimed.");
  }
}

/**
 * @param {Game} game
 * @param {Outcome} outcome
 * @param {"won" | "lost" | "draw"} verdict
 */
function paymentOf({ stake }, { payout }, verdict) {
  const sentence = {
    won: _("You are paid both stakes: {amount}."),
    lost: _("You lose your stake: {amount}."),
    draw: _("Your stake is returned: {amount}."),
  }[verdict];
  const amount = rials(hundredthsOf(verdict === "lost" ? stake : payout));
  return weave(sentence, { amount: element("b", "", amount) });
}
