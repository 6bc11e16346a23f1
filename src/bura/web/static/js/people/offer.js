// An offer that has not been dealt: its players' waiting room, or another's invitation to it.

import { get, messageOf, post } from "../api.js";
import { countDown } from "../countdown.js";
import { element, enable, find, findAll, findInput, showChildren } from "../dom.js";
import { showCheck } from "../fair/check.js";
import { showCommitment } from "../fair/line.js";
import { signInAddress } from "../inbox/signed-out.js";
import { _, hundredthsOf, minutesAndSeconds, ngettext, rials, tomans, weave } from "../language.js";
import { label, naming } from "../person.js";
import { joinGame, onProfile, refill } from "../player.js";
import { tallyOf } from "../tally.js";
import { isRepeatTap, SETTLE_MS } from "../taps.js";
import {
  DEFAULT_GAME,
  gameNameOf,
  gameOf,
  houseRuleLine,
  inOneLine,
  lengthOf,
  stakeOf,
} from "../terms.js";
import { showSeats } from "./seats.js";
import { showLink } from "./sharing.js";
import { showWaiting } from "./waiting.js";

/** @import {Game, Profile} from "../types.js" */

const COUNTED_DOWN_MS = 3_600_000;

export class OfferPanel {
  #panel = find("#offer");
  /** @type {Game | null} */
  #game = null;
  /** @type {Profile | null} */
  #profile = null;
  #timer = 0;
  #isAsking = false;
  #changedAt = 0;
  #receive;

  /** @param {(game: Game) => void} receive */
  constructor(receive) {
    this.#receive = receive;
    find("#join").addEventListener("click", () => this.#ask(joinGame));
    find("#fill").addEventListener("click", () => {
      const opponent = findInput("[name=filler]:checked").value;
      this.#ask(({ id }) => post(`/games/${id}/fill`, { opponent }));
    });
    for (const button of findAll("#cancel, #decline")) {
      button.addEventListener("click", () => this.#ask(({ id }) => post(`/games/${id}/cancel`)));
    }
    find("#leave").addEventListener("click", () => {
      this.#ask(({ id }) => post(`/games/${id}/leave`));
    });
    find("#offer-refill").addEventListener("click", () =>
      this.#ask((game) => refill().then(() => game)),
    );
    onProfile((profile) => {
      if (profile.balance !== this.#profile?.balance) find("#offer-refusal").textContent = "";
      this.#profile = profile;
      this.#showPlayer();
    });
    find("#check-offer").addEventListener("click", () => {
      if (this.#game?.proof) showCheck(this.#game, this.#game.proof);
    });
  }

  /** @param {Game} game */
  show(game) {
    const state = stateOf(game);
    const stake = hundredthsOf(game.stake);
    const isAnother = this.#game?.id !== game.id;
    const isChanged = isAnother || state !== this.#panel.dataset.state;
    if (isChanged) {
      find("#unseated").hidden = isAnother || this.#game?.role !== "opponent" || !!game.outcome;
    }
    this.#game = game;
    this.#panel.hidden = false;
    this.#panel.dataset.state = state;
    for (const part of findAll("[data-when]", this.#panel)) {
      part.hidden = !part.dataset.when?.split(" ").includes(state);
    }
    if (isChanged) find("#offer-refusal").textContent = "";
    if (isChanged) this.#changedAt = performance.now();
    const isTable = Boolean(game.seats && !game.rematch_of);
    find("#filling").hidden ||= !isTable;
    find("#offer-fan").hidden ||= Boolean(game.seats) && game.status === "open";
    find("#offer-waiting").textContent = waitingFor(game);
    const { name } = game.rules;
    find("#offer-rules").setAttribute("href", name === DEFAULT_GAME ? "/rules" : `/rules/${name}`);
    find("#offer-title").replaceChildren(...(game.tournament ? boardTitleOf(game) : titleOf(game)));
    find("#offer-stake").textContent = stakeOf(game.stake);
    find("#offer-tomans").textContent = tomans(stake);
    find("#offer-terms").textContent = termsOf(game);
    find("#offer-game").textContent = gameOf(game.rules);
    find("#offer-length").textContent = lengthOf(game.rules);
    find("#offer-tally").textContent = tallyOf(game);
    showCommitment("offer-commitment", game.commitment);
    for (const note of findAll("#keep-open, #keep-seat")) note.hidden ||= !game.clock;
    find("#why-lapsed").hidden ||= !game.clock || game.outcome?.reason !== "expired";
    find("#check-offer").hidden ||= game.role !== "creator";
    this.#showPlayer();
    find("#offer-onward").setAttribute("href", game.kind === "anyone" ? "/lobby" : "/friend");
    this.#countDown(game.expires_in_ms);
    showWaiting(game);
    if (!isChanged) return;
    if (state === "sharing") showLink(`/games/${game.id}`);
    find("#offer-title").focus({ preventScroll: true });
  }

  hide() {
    clearInterval(this.#timer);
    this.#panel.hidden = true;
    this.#game = null;
    showWaiting(null);
  }

  /** @param {number | null} leftMs */
  #countDown(leftMs) {
    const line = find("#offer-expiry");
    clearInterval(this.#timer);
    line.textContent = "";
    if (leftMs === null || leftMs > COUNTED_DOWN_MS) return;
    const left = countDown(leftMs);
    const tick = () => {
      const time = minutesAndSeconds(left());
      line.textContent = this.#game?.tournament
        ? _("Time left to sit down: {time}", { time })
        : _("The offer lapses in {time}.", { time });
    };
    tick();
    this.#timer = setInterval(tick, 1000);
  }

  /** The parts that depend on who is looking. */
  #showPlayer() {
    const [game, profile] = [this.#game, this.#profile];
    if (!game || !profile) return;
    const state = stateOf(game);
    const canJoin = state === "open" || state === "invited";
    const balance = rials(hundredthsOf(profile.balance));
    find("#offer-balance").textContent = _("Balance: {balance}", { balance });
    const canChoose = state === "open" && Boolean(game.seats) && !profile.can_refill;
    showSeats(game, canChoose ? (seat) => this.#sit(seat) : null);
    find("#join").hidden = state !== "called" && (!canJoin || canChoose || profile.can_refill);
    find("#offer-refill").hidden = !canJoin || !profile.can_refill;
    const signIn = find("#offer-sign-in");
    const invited = state === "closed" && !profile.name && game.invited;
    signIn.hidden = !invited;
    signIn.setAttribute("href", signInAddress());
    if (invited) {
      const words = naming(_("Are you {name}? Sign in"), { name: invited, is_bot: false });
      showChildren(signIn, [element("span", "", ...words)]);
    }
    find("#offer-onward").classList.toggle("primary", !invited);
  }

  /** @param {number} seat */
  #sit(seat) {
    // These buttons appear as a seat is left, and must not take the second of two taps.
    if (performance.now() - this.#changedAt < SETTLE_MS && isRepeatTap()) return;
    this.#ask((game) => joinGame(game, { seat }));
  }

  /** @param {(game: Game) => Promise<Game>} request */
  async #ask(request) {
    const game = this.#game;
    if (!game || this.#isAsking) return;
    this.#setAsking(true);
    find("#offer-refusal").textContent = "";
    try {
      this.#receive(await request(game));
    } catch (error) {
      find("#offer-refusal").textContent = messageOf(error);
      get(`/games/${game.id}`).then(this.#receive, messageOf);
    } finally {
      this.#setAsking(false);
    }
  }

  /** @param {boolean} isAsking */
  #setAsking(isAsking) {
    this.#isAsking = isAsking;
    for (const button of findAll("#join, #cancel, #decline, #leave, #fill"))
      enable(button, !isAsking);
  }
}

/**
 * Which of the panel's parts to show, as their `data-when` names it.
 * @param {Game} game
 */
function stateOf({ status, role, kind, invited, rematch_of, tournament }) {
  if (tournament)
    return status === "cancelled" ? "unplayed" : role === "invited" ? "called" : "paired";
  if (status === "cancelled") return role === "spectator" ? "gone" : "returned";
  if (role === "opponent") return "seated";
  if (role === "creator") return kind === "friend" && !rematch_of ? "sharing" : "waiting";
  if (role === "invited") return "invited";
  return invited || rematch_of ? "closed" : "open";
}

/** @param {Game} game */
function titleOf({ outcome, role, kind, creator, invited, rematch_of, rules, seats }) {
  if (seats && outcome?.reason === "expired") return [_("The table did not fill in time")];
  if (outcome?.reason === "expired") return [_("This offer has lapsed")];
  if (outcome?.reason === "declined") return [_("This offer was declined")];
  if (outcome) return [_("This offer was cancelled")];
  if (role === "opponent") return [_("You have a seat")];
  if (role === "creator") {
    if (rematch_of) return [_("You have offered a rematch")];
    if (seats)
      return [kind === "friend" ? _("Send this link to your friends") : _("Waiting for players")];
    if (invited) return naming(_("You have challenged {name}"), { name: invited, is_bot: false });
    return [kind === "friend" ? _("Send this link to a friend") : _("Waiting for an opponent")];
  }
  if (role === "invited") {
    return naming(rematch_of ? _("{name} offers a rematch") : _("{name} challenges you"), creator);
  }
  if (invited || rematch_of) return [_("This offer is for another player")];
  if (rules.name !== DEFAULT_GAME) {
    const game = gameNameOf(rules);
    if (!creator.name) return [_("You are invited to play “{game}”", { game })];
    return naming(_("{name} invites you to play “{game}”", { game }), creator);
  }
  if (!creator.name) return [_("You are invited to play Bura")];
  return naming(_("{name} invites you to play Bura"), creator);
}

/** @param {Game} game at a tournament's table */
function boardTitleOf({ outcome, players }) {
  if (outcome?.reason === "expired") return [_("A player did not sit down in time")];
  if (outcome?.reason === "declined") return [_("A player has withdrawn")];
  if (!players) return [_("The tournament was cancelled")];
  return weave(_("{first} against {second}"), {
    first: label(players[0]),
    second: label(players[1]),
  });
}

/** @param {Game} game */
function waitingFor({ seats }) {
  if (!seats) return _("The cards are dealt as soon as the seat is taken.");
  const count = seats.filter((sitter) => !sitter || sitter.is_invited).length;
  return ngettext("Waiting for {count} more player.", "Waiting for {count} more players.", count);
}

/** @param {Game} game */
function termsOf({ clock, rules, unrated }) {
  const seconds = clock && { move: clock.move_ms / 1000, reserve: clock.reserve_ms[0] / 1000 };
  return inOneLine(
    seconds ? _("{move} seconds a move, and {reserve} in reserve", seconds) : _("No clock"),
    houseRuleLine(rules),
    unrated ? _("Unrated") : "",
  );
}
