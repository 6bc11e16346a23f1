// The stake box. The server reads what is typed, so the echo is exactly what would be staked.

import { get, messageOf, post } from "./api.js";
import { checkRadios, enable, find, findAll, findForm, findInput } from "./dom.js";
import { FACTS } from "./facts.js";
import { _, figure, hundredthsOf, rials, tomans } from "./language.js";
import { loadProfile } from "./player.js";
import { recall, remember } from "./storage.js";

/** @import {Profile, Terms} from "./types.js" */

const FIRST_STAKE = 1_000_000_00;
const TYPING_PAUSE_MS = 150;

export class StakeBox {
  #form = findForm("#stake-box");
  #input = findInput("#stake");
  #refusal = find("#stake-refusal");
  /** @type {Profile | null} */
  #profile = null;
  /** @type {Promise<number | null>} the stake in hundredths, or null if the text is not one */
  #understood = Promise.resolve(null);
  #isDealing = false;

  /** @param {(terms: Terms, commitment: string) => Promise<void>} deal */
  constructor(deal) {
    const saved = recall("terms", { stake: FIRST_STAKE, choices: {} });
    checkRadios(this.#form, saved.choices);
    this.#set(saved.stake);
    this.#describeOpponent();
    this.#form.addEventListener("change", () => this.#describeOpponent());
    this.#input.addEventListener("input", () => {
      this.#understood = this.#read(this.#input.value);
    });
    for (const chip of findAll("[data-stake]")) {
      chip.addEventListener("click", () => this.#adjust(chip.dataset.stake ?? ""));
    }
    find("#refill").addEventListener("click", () =>
      this.#attempt(async () => this.show(await post("/me/refill"))),
    );
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#attempt(() => this.#submit(deal));
    });
  }

  /** @param {Profile} profile */
  show(profile) {
    this.#profile = profile;
    const balance = rials(hundredthsOf(profile.balance));
    find("#balance").textContent = _("Balance: {balance}", { balance });
    find("#commitment").textContent = profile.commitment;
    find("#refill").hidden = !profile.can_refill;
    find("#deal").hidden = profile.can_refill;
    this.#understood.then((stake) => stake === null || this.#echo(stake));
  }

  /** @param {string} message */
  refuse(message) {
    this.#refusal.textContent = message;
  }

  /** @param {(terms: Terms, commitment: string) => Promise<void>} deal */
  async #submit(deal) {
    const stake = await this.#understood;
    if (stake === null) {
      this.#input.focus();
      return;
    }
    if (!this.#profile) this.show(await loadProfile());
    const checked = [...this.#form.querySelectorAll("input")].filter((input) => input.checked);
    const choices = Object.fromEntries(checked.map(({ name, value }) => [name, value]));
    remember("terms", {
      stake,
      choices: { ...recall("terms", { choices: {} }).choices, ...choices },
    });
    const rules = { bura_wins: String(choices.bura_wins) };
    const terms = { opponent: String(choices.opponent), stake: this.#input.value, rules };
    await deal(terms, this.#profile?.commitment ?? "");
  }

  #describeOpponent() {
    const opponent = new FormData(this.#form).get("opponent");
    for (const line of findAll("[data-about]")) {
      line.classList.toggle("is-shown", line.dataset.about === opponent);
    }
  }

  /** @param {() => Promise<void>} work */
  async #attempt(work) {
    if (this.#isDealing) return;
    this.#isDealing = true;
    enable(find("#deal"), false);
    this.refuse("");
    try {
      await work();
    } catch (error) {
      this.refuse(messageOf(error));
      await loadProfile().then((profile) => this.show(profile), messageOf);
    } finally {
      this.#isDealing = false;
      enable(find("#deal"), true);
    }
  }

  /** @param {string} chip */
  async #adjust(chip) {
    const now = (await this.#understood) ?? FACTS.least;
    const most = Math.min(FACTS.most, this.#balance);
    const wanted = { least: 0, half: Math.floor(now / 2), double: now * 2, most }[chip] ?? now;
    this.#set(Math.max(FACTS.least, Math.min(most, wanted)));
  }

  get #balance() {
    return this.#profile ? hundredthsOf(this.#profile.balance) : Infinity;
  }

  /** @param {number} stake */
  #set(stake) {
    this.#input.value = figure(stake);
    this.#understood = Promise.resolve(stake);
    this.#echo(stake);
  }

  /** @param {string} typed */
  async #read(typed) {
    await new Promise((resolve) => setTimeout(resolve, TYPING_PAUSE_MS));
    if (typed !== this.#input.value) return null;
    const { stake, refusal } = await get(`/stake?${new URLSearchParams({ typed })}`);
    if (typed !== this.#input.value) return null;
    if (refusal) {
      this.#say(refusal.message, false);
      return null;
    }
    this.#echo(hundredthsOf(stake));
    return hundredthsOf(stake);
  }

  /** @param {number} stake */
  #echo(stake) {
    const amounts = { rials: rials(stake), tomans: tomans(stake) };
    if (stake <= this.#balance) this.#say(_("{rials} = {tomans}", amounts), true);
    else this.#say(_("{rials} is more than your balance.", amounts), false);
  }

  /**
   * @param {string} text
   * @param {boolean} isValid
   */
  #say(text, isValid) {
    find("#stake-echo").textContent = text;
    this.#input.setAttribute("aria-invalid", String(!isValid));
  }
}
