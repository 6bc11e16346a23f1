// "Check this deal": everything here is worked out in the browser.

import { face, names } from "../cards.js";
import { element, find, findDialog } from "../dom.js";
import { _ } from "../language.js";
import { receiptFor, topOfDeck } from "./receipts.js";
import { commitmentTo, shuffle } from "./shuffle.js";

/** @import {Game, Proof} from "../types.js" */
/** @typedef {{holds: boolean | null, claim: string, evidence?: string}} Step null is "cannot tell" */

/**
 * @param {Game} game
 * @param {Proof} proof
 */
export function showCheck(game, proof) {
  const deck = shuffle(proof.server_seed, proof.seeds);
  const steps = check(game, proof, deck);
  const verdict = find("#check-verdict");
  if (steps.some(({ holds }) => holds === false)) {
    verdict.dataset.state = "fails";
    verdict.textContent = _("This deal does not check out. Keep the record.");
  } else if (steps.every(({ holds }) => holds)) {
    verdict.dataset.state = "holds";
    verdict.textContent = _("This deal was fair.");
  } else {
    verdict.dataset.state = "unknown";
    verdict.textContent = _(
      "The shuffle holds, but this browser did not keep the commitment from before the deal.",
    );
  }
  find("#check-steps").replaceChildren(...steps.map(stepItem));
  find("#check-deck").replaceChildren(...deck.map(face));
  find("#check-deck").setAttribute("aria-label", names(deck));
  const commitment = receiptFor(game)?.commitment ?? game.commitment;
  find("#check-command").textContent = `bura verify bura-${game.id}.txt --commitment ${commitment}`;
  findDialog("#check").showModal();
}

/**
 * @param {Game} game
 * @param {Proof} proof
 * @param {string[]} deck
 * @returns {Step[]}
 */
function check(game, proof, deck) {
  const receipt = receiptFor(game);
  const commitment = receipt?.commitment ?? game.commitment;
  return [
    {
      holds: receipt ? receipt.commitment === game.commitment : null,
      claim: _("The commitment is the one that you were shown before you staked."),
      evidence: commitment,
    },
    {
      holds: commitmentTo(proof.server_seed) === commitment,
      claim: _("The site's secret has that commitment as its SHA-256."),
      evidence: proof.server_seed,
    },
    {
      holds: receipt ? proof.seeds[0] === receipt.seed && proof.seeds[1] === "house" : null,
      claim: _("The shuffle used the seed that your browser drew."),
      evidence: proof.seeds.join(" : "),
    },
    {
      holds: deck.join() === proof.deck.join(),
      claim: _("The secret and the seeds give exactly this game's deck."),
    },
    {
      holds: cameFrom(deck, game, receipt?.witnessed ?? []),
      claim: _("Every card that you saw came from its place in that deck."),
    },
  ];
}

/**
 * @param {string[]} deck
 * @param {Game} game
 * @param {(string | null)[]} witnessed
 */
function cameFrom(deck, game, witnessed) {
  const { history, trump_card, hands } = game.view;
  const dealt = 2 * history[0].cards.length;
  const held = [0, 1].map((seat) => deck.slice(0, dealt).filter((_, place) => place % 2 === seat));
  /** @type {(card: string | null, place: number) => boolean} */
  const isInPlace = (card, place) =>
    card === null || (place < dealt ? held[place % 2].includes(card) : deck[place] === card);
  if (!witnessed.every(isInPlace) || !topOfDeck(game).every(isInPlace)) return false;

  // The opponent's draws were unseen, but whatever they played must have been theirs by then.
  const stock = [...deck.slice(dealt + 1), trump_card];
  /** @type {(cards: string[], seat: number) => boolean} */
  const wereHeld = (cards, seat) =>
    cards.every((card) => card === "??" || held[seat].includes(card));
  for (const { kind, seat, cards } of history) {
    if (kind === "draw") held[seat].push(...stock.splice(0, 1));
    if (!wereHeld(cards, seat)) return false;
  }
  return (hands ?? []).every(wereHeld);
}

/** @param {Step} step */
function stepItem({ holds, claim, evidence }) {
  const state = holds === null ? "unknown" : holds ? "holds" : "fails";
  const mark = element("b", "", { holds: "✓", fails: "✗", unknown: "?" }[state]);
  mark.setAttribute("role", "img");
  mark.setAttribute(
    "aria-label",
    { holds: _("Yes"), fails: _("No"), unknown: _("Unknown") }[state],
  );
  const item = element("li", "", mark, element("span", "", claim));
  if (evidence) item.append(element("code", "", evidence));
  item.dataset.state = state;
  return item;
}
