// The clocks. They only show the time: the site alone decides when it has run out.

import { computersOf } from "../computers.js";
import { countDown } from "../countdown.js";
import { element, find, findAll } from "../dom.js";
import { _, minutesAndSeconds, ngettext } from "../language.js";
import { plateOf } from "../table/places.js";
import { sound } from "../table/sound.js";

/** @import {Game} from "../types.js" */

const TICK_MS = 200;
const HURRY_MS = 10_000;

export class Clocks {
  #faces = findAll(".plate").map((plate) => {
    const face = element("span", "clock");
    face.setAttribute("role", "timer");
    face.dir = "ltr";
    face.hidden = true;
    return plate.appendChild(face);
  });
  #timer = 0;
  #warnedAt = -1;

  /** @param {Game} game as it has just arrived */
  show(game) {
    this.stop();
    const { clock, view } = game;
    find("#resign-clocked").hidden = !clock || Boolean(game.tournament);
    find("#resign-unclocked").hidden = Boolean(clock);
    if (!clock || game.outcome) return;
    const left = countDown(clock.left_ms ?? 0); // between deals it is nobody's turn
    const people = [...clock.reserve_ms.keys()].filter((seat) => !computersOf(game).includes(seat));
    const plates = people.map((seat) => plateOf({ me: view.seat, sides: view.form.sides }, seat));
    for (const plate of plates) plate.classList.add("has-clock");
    const tick = () => {
      const leftMs = left();
      for (const [index, seat] of people.entries()) {
        const face = find(".clock", plates[index]);
        const reserveMs = clock.reserve_ms[seat];
        const isRunning = seat === view.turn;
        draw(face, isRunning ? leftMs : clock.move_ms + reserveMs, reserveMs, isRunning);
      }
      if (view.legal.length && leftMs <= HURRY_MS) this.#warn(game.version, leftMs);
    };
    tick();
    this.#timer = setInterval(tick, TICK_MS);
  }

  stop() {
    clearInterval(this.#timer);
    for (const face of this.#faces) {
      face.hidden = true;
      face.parentElement?.classList.remove("has-clock");
    }
  }

  /**
   * @param {number} version
   * @param {number} leftMs
   */
  #warn(version, leftMs) {
    if (version === this.#warnedAt) return;
    this.#warnedAt = version;
    const seconds = Math.ceil(leftMs / 1000);
    find("#announcement").textContent = ngettext(
      "You have {count} second left.",
      "You have {count} seconds left.",
      seconds,
    );
    sound("hurry");
  }
}

/**
 * The move's own time with the reserve under it, and then the reserve alone.
 * @param {HTMLElement} face
 * @param {number} leftMs
 * @param {number} reserveMs
 * @param {boolean} isRunning
 */
function draw(face, leftMs, reserveMs, isRunning) {
  const isInReserve = leftMs <= reserveMs;
  const time = minutesAndSeconds(isInReserve ? leftMs : leftMs - reserveMs);
  const rest = isInReserve ? _("reserve") : `+${minutesAndSeconds(reserveMs)}`;
  if (face.textContent !== time + rest) face.replaceChildren(element("b", "", time), rest);
  face.hidden = false;
  face.classList.toggle("is-running", isRunning);
  face.classList.toggle("is-low", isRunning && (isInReserve || leftMs <= HURRY_MS));
}
