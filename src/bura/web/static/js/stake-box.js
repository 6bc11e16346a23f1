// The stake box. The server reads what is typed, so the echo is exactly what would be staked.

import { keepGrouped, withoutLeadingZeros } from "./amount-field.js";
import { get, messageOf, noAnswer } from "./api.js";
import { checkRadios, enable, find, findAll, findForm, findInput } from "./dom.js";
import { FACTS } from "./facts.js";
import { showCommitment } from "./fair/line.js";
import { choicesIn, chooseFromAddress, chosenRules, showOptions } from "./game-choice.js";
import { _, figure, hundredthsOf, number, rials, tomans } from "./language.js";
import { loadProfile, onProfile, refill, STAKE_WITHIN_MS } from "./player.js";
import { recall, remember } from "./storage.js";
import { DEFAULT_GAME, houseRuleOf, inOneLine, isMatch, lengthOf } from "./terms.js";

/** @import {Profile, Terms} from "./types.js" */

const FIRST_STAKE = 1_000_000_00;
const TYPING_PAUSE_MS = 150;
const STALE_ECHO_MS = 700;
/** @type {Record<string, number>} */
const LIMITS = { stake_too_low: FACTS.least, stake_too_high: FACTS.most };

export class StakeBox {
  #form = findForm("#stake-box");
  #page = find(".welcome"); // the form, and the choice of game above it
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
    checkRadios(this.#page, { ...saved.choices, unit: recall("unit", "rial") });
    chooseFromAddress(this.#page);
    this.#set(saved.stake);
    this.#describeChoices();
    onProfile((profile) => this.#show(profile));
    keepGrouped(this.#input);
    this.#page.addEventListener("input", () => this.refuse(""));
    this.#page.addEventListener("change", () => this.#describeChoices());
    this.#input.addEventListener("input", () => {
      this.#understood = this.#read();
    });
    find("#units").addEventListener("change", () => this.#changeUnit());
    find("#one-deal").addEventListener("click", () => {
      if (this.#isDealing) return;
      checkRadios(this.#page, { game: DEFAULT_GAME, to: "1" });
      this.#attempt(() => this.#submit(deal));
    });
    for (const chip of findAll("[data-stake]")) {
      chip.addEventListener("click", () => this.#adjust(chip.dataset.stake ?? ""));
    }
    find("#refill").addEventListener("click", () => this.#attempt(refill));
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#attempt(() => this.#submit(deal));
    });
  }

  /** @param {Profile} profile */
  #show(profile) {
    if (profile.balance !== this.#profile?.balance) this.refuse("");
    this.#profile = profile;
    const balance = rials(hundredthsOf(profile.balance));
    find("#balance").textContent = _("Balance: {balance}", { balance });
    showCommitment("commitment", profile.commitment);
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
    const until = Date.now() + STAKE_WITHIN_MS;
    const stake = await this.#understood;
    if (stake === null) {
      this.#input.focus();
      return;
    }
    if (!this.#profile) await loadProfile();
    if (Date.now() > until) throw noAnswer();
    const choices = this.#choices;
    remember("terms", {
      stake,
      choices: { ...recall("terms", { choices: {} }).choices, ...choices },
    });
    const rules = chosenRules(this.#page);
    const terms = { opponent: choices.opponent, stake: (stake / 100).toFixed(2), rules };
    await deal(terms, this.#profile?.commitment ?? "");
  }

  get #choices() {
    return choicesIn(this.#page);
  }

  /** The amount stays as it is, and is written in the other unit. */
  #changeUnit() {
    remember("unit", this.#choices.unit);
    const text = this.#input.value;
    this.#understood = this.#understood.then((stake) => {
      if (text !== this.#input.value) return stake;
      if (stake === null) return this.#read();
      this.#write(stake);
      return stake;
    });
  }

  #describeChoices() {
    const [{ opponent }, rules] = [this.#choices, chosenRules(this.#page)];
    find("#terms-line").textContent = inOneLine(lengthOf(rules), houseRuleOf(rules));
    showOptions(this.#page);
    const isDefault = rules.name === DEFAULT_GAME;
    find("#one-deal").hidden = isDefault && !isMatch(rules);
    find("#one-deal").textContent = isDefault ? _("Or just one deal") : _("Or one deal of Bura");
    for (const line of findAll("[data-about]")) {
      line.classList.toggle("is-shown", line.dataset.about === opponent);
    }
  }

  /** @param {() => Promise<unknown>} work */
  async #attempt(work) {
    if (this.#isDealing) return;
    this.#freeze(true);
    this.refuse("");
    try {
      await work();
    } catch (error) {
      this.refuse(messageOf(error));
      loadProfile().catch(messageOf);
    } finally {
      this.#freeze(false);
      this.#describeChoices();
    }
  }

  /** @param {boolean} isDealing while a stake is on its way, the box shows it and nothing else */
  #freeze(isDealing) {
    this.#isDealing = isDealing;
    enable(find("#deal"), !isDealing);
    this.#input.readOnly = isDealing;
    for (const choice of findAll("[type=radio], [data-stake]", this.#page)) {
      choice.toggleAttribute("disabled", isDealing);
    }
  }

  /** @param {string} chip */
  async #adjust(chip) {
    this.refuse("");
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
    this.#write(stake);
    this.#understood = Promise.resolve(stake);
  }

  /** @param {number} stake */
  #write(stake) {
    this.#input.value = this.#choices.unit === "toman" ? number(stake / 1000) : figure(stake);
    this.#input.dir = "ltr";
    this.#echo(stake);
  }

  async #read() {
    const typed = this.#input.value;
    const query = new URLSearchParams({
      typed: withoutLeadingZeros(typed),
      unit: this.#choices.unit,
    });
    await new Promise((resolve) => setTimeout(resolve, TYPING_PAUSE_MS));
    if (typed !== this.#input.value) return null;
    const slow = setTimeout(
      () => typed === this.#input.value && this.#say("", true),
      STALE_ECHO_MS,
    );
    const { stake, refusal } = await get(`/stake?${query}`).finally(() => clearTimeout(slow));
    if (typed !== this.#input.value) return null;
    if (refusal) {
      // The site's message counts in rials.
      const limit = LIMITS[refusal.code];
      const inTomans = limit && this.#choices.unit === "toman" ? ` (${tomans(limit)})` : "";
      this.#say(refusal.message + inTomans, false);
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
    find("#stake-echo").classList.toggle("is-refused", !isValid);
    this.#input.setAttribute("aria-invalid", String(!isValid));
  }
}
