// The cards on the felt. Each piece keeps one element, so that a change of place is a movement.

import { face, pointsOf, suitOf } from "../cards.js";
import { element, find, findAll } from "../dom.js";
import { number } from "../language.js";
import { arrange, stockCardHeight } from "./layout.js";

/** @import {Box, Place} from "./fitting.js" */
/** @import {Piece, Scene} from "./scene.js" */

/** @typedef {{cards: Set<string>, x: number, y: number}} Drag */

const DRAWN_WIDTH = 200; // as in cards.css
const DRAGGED_LAYER = 250;

export class Stage {
  #felt = find("#felt");
  #layer = find("#pieces");
  /** @type {Map<Piece, {node: HTMLElement, card: string | null}>} */
  #drawn = new Map();

  clear() {
    this.#drawn.clear();
    this.#layer.replaceChildren();
  }

  /**
   * @param {Scene} scene
   * @param {Set<string>} chosen
   * @param {Drag | null} drag
   * @returns {Map<Piece, Place>} where each piece rests
   */
  draw(scene, chosen, drag) {
    const spots = this.#measure();
    const places = arrange(scene, spots, document.dir === "rtl");
    find("#stock-label").style.setProperty("--below", `${stockCardHeight(spots.stock) / 2}px`);
    for (const [piece, { node }] of this.#drawn)
      node.classList.toggle("is-cleared", !places.has(piece));

    for (const [piece, place] of places) {
      const isShown = piece.isUp || (scene.isOpen && piece.card !== null);
      const node = this.#nodeOf(piece, isShown);
      const inHand = !scene.isEnding && scene.hands[scene.me].includes(piece) ? piece.card : null;
      const isChosen = inHand !== null && chosen.has(inHand);
      const held = inHand !== null && drag?.cards.has(inHand) ? drag : null;
      const isCounted =
        scene.isEnding && piece.isUp && scene.piles.some((pile) => pile.includes(piece));
      const classes = {
        "is-up": isShown,
        "is-idle": isShown && !piece.isUp,
        "is-outplayed": piece.isUp && place.isOutplayed,
        "is-holding": place.isHolding,
        "is-buried": place.isBuried,
        "is-chosen": isChosen,
        "is-held": held,
        "is-trump": inHand && suitOf(inHand) === suitOf(scene.trumpCard),
        "was-down": isCounted && piece.wasDown,
      };
      for (const [name, isOn] of Object.entries(classes))
        node.classList.toggle(name, Boolean(isOn));
      if (isCounted && pointsOf(piece.card)) node.dataset.points = number(pointsOf(piece.card));
      const lift = isChosen ? place.width * 0.14 : 0;
      const moved = { x: place.x + (held?.x ?? 0), y: place.y - lift + (held?.y ?? 0) };
      node.style.transform = transformOf({ ...place, ...moved });
      node.style.zIndex = String(place.layer + (held ? DRAGGED_LAYER : 0));
    }
    labelHolder(scene.holder?.pieces.flatMap((piece) => places.get(piece) ?? []) ?? []);
    return places;
  }

  /**
   * Run a drawing that should not be seen moving, as after a reload or a resize.
   * @param {() => void} drawing
   */
  atOnce(drawing) {
    this.#felt.classList.add("is-still");
    drawing();
    this.#felt.getBoundingClientRect(); // makes the browser settle the new places now
    this.#felt.classList.remove("is-still");
  }

  /**
   * @param {Piece} piece
   * @param {boolean} isShown
   */
  #nodeOf(piece, isShown) {
    let drawn = this.#drawn.get(piece);
    if (!drawn) {
      drawn = { node: this.#layer.appendChild(element("div", "piece", face(null))), card: null };
      this.#drawn.set(piece, drawn);
    }
    if (isShown && piece.card !== drawn.card) {
      drawn.card = piece.card;
      drawn.node.querySelector(".front")?.remove();
      drawn.node.appendChild(face(piece.card)).getBoundingClientRect(); // so that it turns over
    }
    return drawn.node;
  }

  /** @returns {Record<string, Box>} */
  #measure() {
    const felt = this.#felt.getBoundingClientRect();
    return Object.fromEntries(
      findAll("[data-spot]").map((spot) => {
        const { left, top, width, height } = spot.getBoundingClientRect();
        const centre = { x: left - felt.left + width / 2, y: top - felt.top + height / 2 };
        return [spot.dataset.spot, { ...centre, width, height }];
      }),
    );
  }
}

/** @param {Place[]} places of the cards that hold the trick: the label lies below their corners */
function labelHolder(places) {
  if (!places.length) return;
  const [{ x: first, y, width }, { x: last }] = [places[0], places[places.length - 1]];
  const at = `translate(${(first + last) / 2}px, ${y + width * 0.17}px)`;
  find("#holder-label").style.transform = `${at} translate(-50%, -50%)`;
}

/** @param {Place} place */
export function transformOf({ x, y, angle, width }) {
  return `translate(${x}px, ${y}px) rotate(${angle}deg) scale(${width / DRAWN_WIDTH})`;
}
