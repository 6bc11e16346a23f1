// The table: it draws the views that a source gives it, and hands back the player's actions.
// On `document` it sends "table:rest" when the cards come to rest, and "table:busy" when they leave it.

import { messageOf, showBriefly } from "../api.js";
import { find, findAll, findDialog } from "../dom.js";
import { _ } from "../language.js";
import { noteSkip } from "../taps.js";
import { highlight, showFigures, showTerms } from "./boards.js";
import { clearCommentary, log, prompt } from "./commentary.js";
import { Controls } from "./controls.js";
import { Hand } from "./hand.js";
import { hideInterval, showInterval } from "./interval.js";
import { listenToKeys } from "./keys.js";
import { showLastTrick } from "./last-trick.js";
import { Performance } from "./performance.js";
import { continues } from "./scene.js";
import { Stage } from "./stage.js";
import { winnersOfDeal } from "./verdict.js";
import { isolated } from "./voice.js";

/** @import {Position, Source} from "../types.js" */

/**
 * One deal on the table.
 * @typedef {object} Sitting
 * @property {Position} game the newest known of this deal
 * @property {Position[]} later the newest known of each deal that has begun since
 * @property {Source} source
 * @property {Performance} performance
 * @property {AbortController} end
 * @property {Promise<void> | null} performing
 */

const MOST_DEALS_BEHIND = 2;

export class Table {
  /** @type {Sitting | null} */
  #sitting = null;
  #following = new AbortController();
  #felt = find("#felt");
  #stage = new Stage();
  #hand = new Hand({
    choose: () => this.#refresh(),
    move: () => this.#drawCards(),
    drop: () => this.#drop(),
  });
  #controls = new Controls(this.#hand, (action) =>
    this.#send(({ source, game }) => source.act?.(game, action)),
  );

  constructor() {
    listenToKeys(this.#hand, this.#controls, () => this.#skip());
    find("#resign-anyway").addEventListener("click", () =>
      this.#send(({ source, game, later }) => source.resign?.(later.at(-1) ?? game)),
    );
    // A tap that plays a card must not go on to skip that card's own animation.
    let wasMoving = false;
    const noteMotion = () => {
      wasMoving = Boolean(this.#sitting?.performing);
    };
    this.#felt.addEventListener("click", noteMotion, { capture: true });
    this.#felt.addEventListener("click", (click) => {
      const isOn = (/** @type {string} */ what) =>
        click.target instanceof Element && click.target.closest(what);
      if (wasMoving && !isOn(".grip, .tool, .result") && this.#skip()) noteSkip(click);
      else if (this.#sitting && isOn("#show-last-trick, .pile")) {
        showLastTrick(this.#sitting.performance.scene);
      }
    });
    new ResizeObserver(() => this.#stage.atOnce(() => this.#drawCards())).observe(this.#felt);
    // Spots also move when a row of buttons or the result comes and goes.
    const spots = new ResizeObserver(() => this.#drawCards());
    for (const spot of findAll("[data-spot]")) spots.observe(spot);
  }

  /**
   * @param {Position} game
   * @param {Source} source
   * @param {boolean} isNew whether to show it from the first card dealt
   */
  open(game, source, isNew = false) {
    this.close();
    this.#following = new AbortController();
    find("#table").hidden = false;
    find("#resign").hidden = !source.resign;
    find("#table").classList.toggle("is-watched", !source.act);
    if (isNew) find("#hand").focus({ preventScroll: true });
    const resting = this.#seat(game, source, isNew);
    source.follow?.((next) => this.#receive(next), this.#following.signal);
    return resting;
  }

  /**
   * Play on to a later position, or jump to one that does not follow from this one.
   * @param {Position} game
   * @returns {Promise<void>} once the cards rest
   */
  async show(game) {
    const sitting = this.#sitting;
    if (!sitting || !continues(sitting.game.view, game.view)) return this.jump(game);
    sitting.game = game;
    return this.#catchUp(sitting);
  }

  /** @param {Position} game any position, from either seat */
  async jump(game) {
    if (this.#sitting) await this.#seat(game, this.#sitting.source, false);
  }

  /** @param {string[]} cards of the hand, to be chosen in place of any others */
  choose(cards) {
    const scene = this.#sitting?.performance.scene;
    const held = scene?.hands[scene.me];
    this.#hand.chosen = new Set(cards.filter((card) => held?.some((piece) => piece.card === card)));
    this.#refresh();
  }

  close() {
    this.#following.abort();
    this.#clear();
    find("#table").hidden = true;
  }

  #clear(isNextDeal = false) {
    this.#sitting?.end.abort();
    this.#sitting = null;
    this.#hand.chosen.clear();
    if (isNextDeal) this.#hand.cover([], "", new Map());
    this.#controls.offer(null);
    this.#stage.clear();
    hideInterval();
    clearCommentary(isNextDeal);
    this.#announce("busy");
  }

  /**
   * @param {Position} game
   * @param {Source} source
   * @param {boolean} isNew
   * @param {Position[]} [later] given when it follows the deal that was on the table
   */
  #seat(game, source, isNew, later) {
    this.#clear(Boolean(later));
    const end = new AbortController();
    const performance = new Performance(game.view, source, () => this.#draw(), end.signal);
    const sitting = { game, later: later ?? [], source, performance, end, performing: null };
    this.#sitting = sitting;
    this.#controls.reset(game.view, performance.scene);
    showTerms(game, performance.scene, source);
    if (!isNew) performance.skipTo(game.view);
    this.#stage.atOnce(() => this.#draw());
    return this.#catchUp(sitting);
  }

  /** @param {Position} game from the source, whose answers may overtake one another */
  #receive(game) {
    const sitting = this.#sitting;
    if (!sitting) return;
    const isSameDeal = (/** @type {Position} */ it) =>
      it.view.deal_number === game.view.deal_number;
    const known = [sitting.game, ...sitting.later].find(isSameDeal) ?? sitting.game;
    if ((game.version ?? Infinity) <= (known.version ?? -1)) return;
    if (isSameDeal(sitting.game)) return void this.show(game);
    sitting.later = [...sitting.later.filter((it) => it !== known), game];
    sitting.later.sort((a, b) => a.view.deal_number - b.view.deal_number);
    this.#catchUp(sitting);
  }

  /** @returns {boolean} whether there was anything to skip */
  #skip() {
    if (!this.#sitting?.performing) return false;
    this.#sitting.performance.skip();
    return true;
  }

  /** @param {Sitting} sitting */
  #catchUp(sitting) {
    sitting.performing ??= this.#perform(sitting);
    return sitting.performing;
  }

  /**
   * Perform up to the newest position, including any that arrive meanwhile.
   * @param {Sitting} sitting
   */
  async #perform(sitting) {
    this.#controls.offer(null);
    this.#drawCards();
    this.#announce("busy");
    const { performance } = sitting;
    try {
      for (let shown = null; shown !== sitting.game; ) {
        shown = sitting.game;
        await performance.playTo(shown.view);
        if (shown === sitting.game && find("#interval").hidden && this.#showInterval(sitting)) {
          await performance.linger();
        }
      }
      sitting.end.signal.throwIfAborted();
      performance.settle();
      sitting.performing = null;
      if (sitting.later.length) await this.#dealNext(sitting);
      else this.#rest(sitting);
    } catch (error) {
      if (!sitting.end.signal.aborted) throw error;
    }
  }

  /**
   * @param {Sitting} sitting
   * @returns {boolean} whether its deal is over, with another to come
   */
  #showInterval({ game, performance: { scene } }) {
    const { view, next_deal_in_ms = null } = game;
    if (!view.result || next_deal_in_ms === null) return false;
    highlight(scene, winnersOfDeal(view));
    prompt("");
    showInterval(view, view.result, scene);
    return true;
  }

  /** @param {Sitting} sitting */
  #dealNext({ game, later, source }) {
    // After a sleep or a lost network, only the newest deal is worth showing.
    const isMissed = !game.view.result || later.length > MOST_DEALS_BEHIND;
    const [next, ...rest] = isMissed ? later.slice(-1) : later;
    if (isMissed)
      showBriefly(_("The match has moved on to deal {number}.", { number: next.view.deal_number }));
    log([_("Deal {number}", { number: next.view.deal_number })], "unseen-text");
    return this.#seat(next, source, !isMissed, rest);
  }

  /** @param {Sitting} sitting */
  #rest({ game, source, performance }) {
    const { view } = game;
    const ending = game.outcome ?? view.result;
    const { scene } = performance;
    highlight(scene, game.outcome?.winners ?? (view.result ? winnersOfDeal(view) : [view.turn]));
    if (ending && (game.next_deal_in_ms ?? null) === null) {
      findDialog("#resign-dialog").close();
      hideInterval();
      if (scene.isEnding) prompt("");
      source.end?.(game);
    } else if (source.act && view.legal.length) {
      this.#controls.offer(view);
      this.#drawCards();
      if (document.activeElement?.matches("body, #hand, #actions *")) this.#hand.moveFocus(0);
    } else if (source.act && !ending && !source.computers?.includes(view.turn ?? 0)) {
      const name = scene.named[view.turn ?? 0];
      prompt(
        name ? _("{name} is thinking…", { name: isolated(name) }) : _("Your opponent is thinking…"),
      );
    }
    this.#announce("rest", game);
  }

  /**
   * @param {"rest" | "busy"} state
   * @param {Position} [game]
   */
  #announce(state, game) {
    document.dispatchEvent(new CustomEvent(`table:${state}`, { detail: { table: this, game } }));
  }

  /** @param {(sitting: Sitting) => Promise<Position> | undefined} request */
  async #send(request) {
    const sitting = this.#sitting;
    if (!sitting) return;
    const before = sitting.game;
    this.#controls.offer(null);
    this.#drawCards();
    prompt("");
    this.#announce("busy");
    find("#hand").focus({ preventScroll: true });
    try {
      const answer = await request(sitting);
      if (answer && sitting === this.#sitting) this.#receive(answer);
    } catch (error) {
      const message = messageOf(error);
      if (sitting !== this.#sitting || sitting.game !== before) return;
      if (!sitting.performing) this.#rest(sitting);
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
    if (this.#sitting) showFigures(this.#sitting.performance.scene, this.#sitting.game.view);
    this.#drawCards();
  }

  #drawCards() {
    if (!this.#sitting) return;
    const { scene } = this.#sitting.performance;
    const { chosen, drag, wouldDrop } = this.#hand;
    const places = this.#stage.draw(scene, chosen, drag);
    const canChoose = this.#sitting.source.act && !scene.isEnding;
    this.#hand.cover(canChoose ? scene.hands[scene.me] : [], scene.trumpCard, places);
    const isOffered =
      this.#sitting.source.follow && document.documentElement.dataset.taps === "one";
    this.#hand.label(isOffered ? this.#controls.shortcuts() : new Map());
    const button = drag && this.#controls.buttonForDrop(drag.cards);
    find("#drop-label").textContent = button?.textContent ?? "";
    this.#felt.classList.toggle("is-dragging", Boolean(button));
    this.#felt.classList.toggle("would-drop", wouldDrop);
  }
}
