// A rematch: offering one, and answering another's, from the result of the game before.

import { alertPlayer } from "../alert.js";
import { messageOf, post, showBriefly } from "../api.js";
import { find } from "../dom.js";
import { showCommitment } from "../fair/line.js";
import { _ } from "../language.js";
import { follow } from "../live.js";
import { joinGame, startGame } from "../player.js";

/** @import {Game} from "../types.js" */

export class Rematch {
  /** @type {Game | null} the offer or game that follows the one on the table */
  #next = null;
  #followed = "";
  #following = new AbortController();
  #goTo;

  /** @param {(game: Game) => void} goTo */
  constructor(goTo) {
    this.#goTo = goTo;
    find("#decline-rematch").addEventListener("click", () => {
      if (!this.#next) return;
      post(`/games/${this.#next.id}/cancel`).catch((error) => showBriefly(messageOf(error)));
    });
  }

  forget() {
    this.#following.abort();
    this.#followed = "";
    this.#show(null);
  }

  /** @param {string} id of an offer or game that follows this one */
  notice(id) {
    if (id === this.#followed) return;
    this.forget();
    this.#followed = id;
    this.#following = new AbortController();
    /** @param {any} message */
    const hear = (message) => {
      if (message.type !== "game") return;
      this.#show(message.status === "cancelled" ? null : message);
      // An old game's page must not look like the player's presence at the new one.
      if (message.status !== "open") this.#following.abort();
    };
    follow(`/games/${id}`, hear, this.#following.signal);
  }

  /**
   * @param {Game} game
   * @param {string} commitment the player's own, for a new offer
   */
  async ask(game, commitment) {
    const next = this.#next ?? (await startGame(`/games/${game.id}/rematch`, {}, commitment));
    // When both ask at once, the later request is answered with the other's offer.
    this.#goTo(isToAnswer(next) ? await joinGame(next) : next);
  }

  /** @param {Game | null} next */
  #show(next) {
    const isOffered = next !== null && isToAnswer(next);
    const wasOffered = this.#next !== null && isToAnswer(this.#next);
    this.#next = next;
    const onward = isOffered ? _("Accept the rematch") : _("Go to the rematch");
    find("#again").textContent = next ? onward : _("Rematch");
    const news = next?.seats ? _("A rematch is on offer.") : _("Your opponent offers a rematch.");
    find("#again-news").textContent = isOffered ? news : "";
    find("#decline-rematch").hidden = !isOffered;
    find("#felt").classList.toggle("has-rematch", isOffered);
    find("#change-stake").hidden = isOffered;
    find("#next-commitment-line").hidden = next !== null;
    find("#offered-commitment-line").hidden = next === null;
    showCommitment("offered-commitment", next?.commitment ?? "");
    if (isOffered && !wasOffered) alertPlayer(news);
  }
}

/** @param {Game} game */
const isToAnswer = ({ status, role }) => status === "open" && role === "invited";
