// A game's socket: changes come in and moves go out. While it is down, HTTP does both.

import { get, messageOf, post, Refusal } from "./api.js";
import { applyChange } from "./changes.js";
import { countDown } from "./countdown.js";
import { follow } from "./live.js";

/** @import {Game} from "./types.js" */

/** @typedef {Game | Refusal | "unknown" | "silence"} Answer what the socket says of a move */

const ANSWER_WITHIN_MS = 2_000;
const SHARE_OF_CLOCK = 0.25; // the most of a player's time that a dead socket may take
const POLL_EVERY_MS = 2_000;

export class GameSocket {
  #path;
  #onGame;
  #onMessage;
  #signal;
  #socket;
  /** @type {Game} from the socket or a poll */
  #newest;
  /** @type {Game} what this connection's next change applies to */
  #base;
  #isOutOfStep = false;
  #isUp = false;
  #pollTimer = 0;
  #leftMs = () => Infinity;
  /** @type {Map<string, {version: number, settle: (answer: Answer) => void}>} */
  #unanswered = new Map();

  /**
   * @param {Game} game
   * @param {(game: Game) => void} onGame
   * @param {AbortSignal} signal
   * @param {(message: any) => void} onMessage hears what is neither a game nor a move's answer
   */
  constructor(game, onGame, signal, onMessage = () => {}) {
    this.#path = `/games/${game.id}`;
    this.#newest = this.#base = game;
    this.#onGame = onGame;
    this.#onMessage = onMessage;
    this.#signal = signal;
    this.#socket = follow(this.#path, (message) => this.#hear(message), signal, {
      matters: () => false, // a poll that fails will say so
      query: () => this.#query(),
      onConnection: (isUp) => this.#noteConnection(isUp),
    });
    this.#pollSoon();
  }

  /** @param {object} message which may be lost */
  send(message) {
    this.#socket.send(message);
  }

  /**
   * One key serves both paths, so a move that takes both is played once.
   * @param {{action: string, version: number}} move
   * @param {string} key
   * @returns {Promise<Game>} which `onGame` may have heard of already
   */
  async act(move, key) {
    const isSent = this.#isUp && this.#socket.send({ ...move, key });
    const answer = isSent ? await this.#answerTo(key) : "unknown";
    if (answer instanceof Refusal) throw answer;
    if (typeof answer === "object") return answer;
    const game = await post(`${this.#path}/actions`, move, { key });
    // A slow site delays both paths. A socket that HTTP overtakes after such a head start is dead.
    const isDead = answer === "silence" && this.#isUp && this.#base.version < game.version;
    if (isDead) this.#socket.reconnect();
    return game;
  }

  /**
   * @param {string} key
   * @returns {Promise<Answer>}
   */
  #answerTo(key) {
    return new Promise((resolve) => {
      /** @param {Answer} answer */
      const settle = (answer) => {
        clearTimeout(timer);
        this.#unanswered.delete(key);
        resolve(answer);
      };
      const waitMs = Math.min(ANSWER_WITHIN_MS, SHARE_OF_CLOCK * this.#leftMs());
      const timer = setTimeout(() => settle("silence"), waitMs);
      this.#unanswered.set(key, { version: Infinity, settle });
    });
  }

  #query() {
    this.#base = this.#newest;
    return { changes: "true", ...(!this.#isOutOfStep && { since: `${this.#base.version}` }) };
  }

  /** @param {any} message */
  #hear(message) {
    const { type, key, ...fields } = message;
    const move = this.#unanswered.get(key);
    if (type === "game" || type === "change") {
      const game = type === "game" ? fields : applyChange(this.#base, fields);
      this.#isOutOfStep = !game;
      if (!game) return this.#socket.reconnect();
      this.#base = game;
      this.#tell(game);
    } else if (!key) return this.#onMessage(message);
    if (type === "error")
      move?.settle(fields.code === "storage_failed" ? "unknown" : new Refusal(fields));
    else if (move) move.version = fields.version;
    // An `ack` may come before the version that it names.
    for (const { version, settle } of this.#unanswered.values()) {
      if (version <= this.#base.version) settle(this.#base);
    }
  }

  /** @param {Game} game */
  #tell(game) {
    if (game.version < this.#newest.version) return;
    this.#newest = game;
    this.#leftMs = countDown(game.clock?.left_ms ?? Infinity);
    this.#onGame(game);
  }

  /** @param {boolean} isUp */
  #noteConnection(isUp) {
    if (!isUp) for (const { settle } of this.#unanswered.values()) settle("unknown");
    if (isUp === this.#isUp) return;
    this.#isUp = isUp;
    this.#pollSoon();
  }

  // Some proxies let no socket through.
  #pollSoon() {
    clearTimeout(this.#pollTimer);
    if (this.#needsPolling()) this.#pollTimer = setTimeout(() => this.#poll(), POLL_EVERY_MS);
  }

  #needsPolling() {
    return !this.#isUp && !this.#signal.aborted && !this.#newest.outcome;
  }

  async #poll() {
    /** @type {Game | string | false} */
    const game = this.#needsPolling() && (await get(this.#path).catch(messageOf));
    if (typeof game === "object" && this.#needsPolling()) {
      // An offer that was drawn again for nothing could lose a tap.
      if (game.view || game.version > this.#newest.version) this.#tell(game);
    }
    this.#pollSoon();
  }
}
