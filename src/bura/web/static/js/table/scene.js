// Where every card lies, as the history tells it. It follows events and judges none.

import { pointsOf, rankOf, suitOf, UNSEEN } from "../cards.js";
import { voiceOf } from "./voice.js";

/** @import {DealEvent, Source, View} from "../types.js" */

/**
 * One physical card, known or not.
 * @typedef {object} Piece
 * @property {string | null} card
 * @property {boolean} isUp
 * @property {boolean} wasDown whether it went into a pile face down
 */

/** @typedef {{kind: string, seat: number, pieces: Piece[]}} Part one seat's cards in a trick */

export const DISCARDS = ["discard", "give_up"];

/**
 * The history in the steps that the eye follows: the first hands a card at a time, then the trump.
 * @param {View} view
 * @returns {DealEvent[]}
 */
export function stepsOf(view) {
  const { history, trump_card, seat } = view;
  const hands = history.filter(({ kind }) => kind === "deal");
  const dealing = hands[0].cards.flatMap((_, index) =>
    hands.map((hand) => ({ ...hand, cards: [hand.cards[index]] })),
  );
  const news = view.is_crawford ? ["crawford"] : firstValue(view) > 1 ? ["doubled"] : [];
  return [
    ...dealing,
    { kind: "trump", seat, cards: [trump_card] },
    ...news.map((kind) => ({ kind, seat, cards: [] })),
    ...history.slice(hands.length),
  ];
}

/** @param {View} view with no raises, a deal is worth from the start what it is worth now */
const firstValue = ({ rules, value }) => (rules.raises === "on" ? 1 : value);

/**
 * Whether the later view is of the same deal, from the same seat, and no less far on.
 * @param {View} earlier
 * @param {View} later
 */
export function continues(earlier, later) {
  if (earlier.seat !== later.seat || earlier.trump_card !== later.trump_card) return false;
  if (earlier.deal_number !== later.deal_number || (earlier.piles && !later.piles)) return false;
  return earlier.history.every(({ kind, cards }, index) => {
    const event = later.history[index];
    return event?.kind === kind && (cards.includes(UNSEEN) || `${cards}` === `${event.cards}`);
  });
}

export class Scene {
  /** @type {Piece[]} the top card is last */
  stock;
  /** @type {Piece[][]} by seat */
  hands;
  /** @type {Piece[][]} by side */
  piles;
  /** @type {Part[]} the lead, and each answer so far */
  trick = [];
  /** @type {{parts: Part[], taker: number} | null} */
  lastTrick = null;
  isEnding = false;
  /** Whether the piles have been counted, so that the score may show this deal. */
  isScored = false;
  /** @type {number | null} what an unanswered raise would make the deal worth */
  offered = null;

  /**
   * @param {View} view
   * @param {Source} source
   */
  constructor(view, source) {
    this.isOpen = Boolean(source.isOpen);
    const { me, sides, named } = voiceOf(view, source);
    this.me = me;
    this.sides = sides;
    this.named = named;
    this.form = view.form;
    this.hands = sides.map(() => []);
    this.piles = view.points.map(() => []);
    this.value = firstValue(view);
    this.trumpCard = view.trump_card;
    const left = view.history.filter(({ kind }) => kind === "deal" || kind === "draw");
    const length = view.stock + left.flatMap(({ cards }) => cards).length;
    this.stock = Array.from({ length }, () => ({ card: null, isUp: false, wasDown: false }));
  }

  /** @param {DealEvent} step */
  apply({ kind, seat, cards }) {
    if (kind === "deal" || kind === "draw") this.#draw(seat, cards[0]);
    else if (kind === "trump") Object.assign(this.stock[0], { card: cards[0], isUp: true });
    else if (kind === "take") this.#take(seat);
    else if (["raise", "accept", "fold"].includes(kind)) this.#call(kind);
    else if (cards.length) this.#lay(kind, seat, cards);
  }

  /** Whose cards hold the trick: the lead, or the last beat. */
  get holder() {
    return this.trick.filter(({ kind }) => !DISCARDS.includes(kind)).at(-1);
  }

  /** @param {number} side */
  points(side) {
    return this.piles[side].reduce((sum, { card, isUp }) => sum + (isUp ? pointsOf(card) : 0), 0);
  }

  /** @param {number} side */
  faceDown(side) {
    return this.piles[side].filter(({ isUp }) => !isUp);
  }

  /**
   * Turn the hands up, and learn what lies in the piles, to be turned a card at a time.
   * @param {View} view of a deal that is over
   */
  reveal({ hands, piles }) {
    for (const [side, pile] of this.piles.entries()) identify(pile, piles?.[side] ?? []);
    for (const [seat, hand] of this.hands.entries()) {
      identify(hand, hands?.[seat] ?? []);
      for (const piece of hand) piece.isUp = true;
      this.#sort(hand);
    }
  }

  /**
   * @param {number} seat
   * @param {string} card
   */
  #draw(seat, card) {
    const piece = this.stock.pop();
    if (!piece) return;
    if (card !== UNSEEN) Object.assign(piece, { card, isUp: true });
    this.hands[seat].push(piece);
    if (seat === this.me || this.isOpen) this.#sort(this.hands[seat]);
  }

  /**
   * @param {string} kind
   * @param {number} seat
   * @param {string[]} cards
   */
  #lay(kind, seat, cards) {
    const isUp = this.form.has_open_discards || !DISCARDS.includes(kind);
    const hand = this.hands[seat];
    // After an unseen discard, nobody can say whether a known card is still in that hand.
    if (cards.includes(UNSEEN)) {
      for (const piece of hand) Object.assign(piece, { card: null, isUp: false });
    }
    const laid = cards.map((card) => {
      const known = hand.findIndex((piece) => piece.card === card);
      const [piece] = hand.splice(known >= 0 ? known : hand.findIndex(({ card }) => !card), 1);
      return Object.assign(piece, { card: card === UNSEEN ? null : card, isUp, wasDown: !isUp });
    });
    if (isUp) this.#sort(laid);
    if (kind === "molodka") this.#giveBack();
    this.trick.push({ kind, seat, pieces: laid });
  }

  #giveBack() {
    for (const { seat, pieces } of this.trick.splice(0)) {
      for (const piece of pieces) Object.assign(piece, { isUp: !!piece.card, wasDown: false });
      this.hands[seat].push(...pieces);
      if (seat === this.me || this.isOpen) this.#sort(this.hands[seat]);
    }
  }

  /** @param {string} kind */
  #call(kind) {
    if (kind !== "fold") this.value = this.offered ?? this.value;
    this.offered = kind === "raise" ? this.value + 1 : null;
  }

  /** @param {number} taker */
  #take(taker) {
    this.lastTrick = { parts: this.trick.splice(0), taker };
    this.piles[this.sides[taker]].push(...this.lastTrick.parts.flatMap(({ pieces }) => pieces));
  }

  /**
   * By suit and rank, trumps last. That also lays each beating card on the one that it beats.
   * @param {Piece[]} pieces
   */
  #sort(pieces) {
    const trumps = suitOf(this.trumpCard);
    const suits = "cdhs".replace(trumps, "") + trumps;
    /** @param {Piece} piece */
    const place = ({ card }) => (card ? 100 * suits.indexOf(suitOf(card)) + rankOf(card) : -1);
    pieces.sort((a, b) => place(a) - place(b));
  }
}

/**
 * @param {Piece[]} pieces
 * @param {string[]} cards
 */
function identify(pieces, cards) {
  const unplaced = cards.filter((card) => pieces.every((piece) => piece.card !== card));
  for (const piece of pieces) piece.card ??= unplaced.shift() ?? null;
}
