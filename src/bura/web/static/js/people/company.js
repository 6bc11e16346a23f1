// Who is at the table, and the few fixed phrases that they can say.

import { computersOf } from "../computers.js";
import { element, find, findAll, findInput } from "../dom.js";
import { _, ngettext, number } from "../language.js";
import { marksOf } from "../person.js";
import { recall, remember, showSetting } from "../storage.js";
import { log } from "../table/commentary.js";
import { plateOf } from "../table/places.js";
import { sound } from "../table/sound.js";

/** @import {Game} from "../types.js" */

const PHRASE_SHOWN_MS = 4_000;

export class Company {
  /** @type {(message: object) => void} */
  #send = () => {};
  /** @type {HTMLElement[]} by seat */
  #plates = [];
  /** @type {string[]} */
  #names = [];
  /** @type {number | null} */
  #mySeat = null;
  #hush = findInput("#hush");

  constructor() {
    for (const button of findAll("[data-phrase]")) {
      const message = { type: "phrase", phrase: button.dataset.phrase };
      button.addEventListener("click", () => this.#send(message));
    }
    showSetting(() => {
      this.#hush.checked = recall("hushed", false);
    });
    this.#hush.addEventListener("change", () => remember("hushed", this.#hush.checked));
  }

  /** @param {(message: object) => void} send over a new game's socket */
  listen(send) {
    this.#send = send;
    this.#plates = [];
    for (const old of findAll(".plate .marks, .bubble")) old.remove();
    find("#spectators").hidden = true;
  }

  /**
   * @param {Game} game
   * @param {string[]} names by seat
   */
  seat(game, names) {
    const { view, seat, players } = game;
    const round = { me: view.seat, sides: view.form.sides };
    this.#plates = round.sides.map((_side, each) => plateOf(round, each));
    this.#names = names;
    this.#mySeat = seat;
    find("#say").hidden = seat === null;
    for (const [each, person] of (players ?? []).entries()) {
      if (computersOf(game).includes(each)) continue;
      const marks = element("span", "marks", ...marksOf(person), element("span", "presence"));
      find(".who", this.#plates[each]).append(marks);
    }
  }

  /** @param {{seats: boolean[], spectators: number}} presence */
  showPresence({ seats, spectators }) {
    for (const [seat, plate] of this.#plates.entries()) {
      const [mark] = findAll(".presence", plate);
      if (!mark || seat === this.#mySeat) continue;
      mark.dataset.state = seats[seat] ? "here" : "away";
      mark.replaceChildren(seats[seat] ? element("span", "unseen-text", _("here")) : _("away"));
    }
    const words = ngettext("{count} spectator", "{count} spectators", spectators);
    const count = find("#spectators");
    count.hidden = !spectators;
    count.title = words;
    count.setAttribute("aria-label", words);
    find("span", count).textContent = number(spectators);
  }

  /** @param {{seat: number, phrase: string}} message */
  showPhrase({ seat, phrase }) {
    const text = findAll("[data-phrase]").find(
      ({ dataset }) => dataset.phrase === phrase,
    )?.textContent;
    const plate = this.#plates[seat];
    if (!text || !plate || (this.#hush.checked && seat !== this.#mySeat)) return;
    const { place } = plate.dataset;
    document.querySelector(`.bubble.${place}`)?.remove();
    const bubble = find("#felt").appendChild(element("p", `bubble ${place}`, text));
    bubble.setAttribute("aria-hidden", "true"); // the play-by-play says it
    setTimeout(() => bubble.remove(), PHRASE_SHOWN_MS);
    log([element("bdi", "", this.#names[seat]), ": ", text], "said");
    sound("phrase");
  }
}
