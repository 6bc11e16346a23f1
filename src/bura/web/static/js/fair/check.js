// "Check this deal": everything here is worked out in the browser.

import { face, names } from "../cards.js";
import { computersOf } from "../computers.js";
import { element, find, findDialog } from "../dom.js";
import { _, number } from "../language.js";
import { receiptFor, seatIn, topOfDeck, witnessedIn } from "./receipts.js";
import { commitmentTo, creatorSeat, firstLeader, HOUSE_SEED, shuffle } from "./shuffle.js";

/** @import {Game, Proof} from "../types.js" */
/** @typedef {{holds: boolean | null, claim: string, evidence?: string}} Step null is "cannot tell" */

/**
 * @param {Game} game
 * @param {Proof} proof
 */
export function showCheck(game, proof) {
  const wasDealt = game.status !== "cancelled";
  const decks = proof.decks.map((_deck, index) =>
    shuffle(proof.server_seed, proof.seeds, index + 1, game.rules.name),
  );
  const steps = [...checkSecret(game, proof), ...(wasDealt ? checkDeals(game, proof, decks) : [])];
  const verdict = find("#check-verdict");
  if (steps.some(({ holds }) => holds === false)) {
    verdict.dataset.state = "fails";
    verdict.textContent = _("This deal does not check out. Keep the record.");
  } else if (steps.every(({ holds }) => holds)) {
    verdict.dataset.state = "holds";
    const fair =
      decks.length > 1 ? _("Every deal of this match was fair.") : _("This deal was fair.");
    verdict.textContent = wasDealt
      ? fair
      : _("Nothing was dealt, and the site kept to its commitment.");
  } else {
    verdict.dataset.state = "unknown";
    verdict.textContent = _("Nothing is amiss, but this browser did not keep all that it needs.");
  }
  find("#check-steps").replaceChildren(...steps.map(stepItem));
  showDeck(decks, 0);
  const commitment = receiptFor(game)?.commitment ?? game.commitment;
  find("#check-command").textContent = `bura verify bura-${game.id}.txt --commitment ${commitment}`;
  find("#check-dealt").hidden = !wasDealt;
  findDialog("#check").showModal();
  const detail = { game, list: find("#check-steps") };
  document.dispatchEvent(new CustomEvent("check:shown", { detail }));
}

/**
 * @param {Game} game
 * @param {Proof} proof
 * @returns {Step[]}
 */
function checkSecret(game, proof) {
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
  ];
}

/**
 * @param {Game} game
 * @param {Proof} proof
 * @param {string[][]} decks
 * @returns {Step[]}
 */
function checkDeals(game, proof, decks) {
  const receipt = receiptFor(game);
  const isMany = decks.length > 1;
  const wereSeen = decks.every((deck, index) =>
    areInPlace(witnessedIn(receipt, index + 1), deck, game),
  );
  const seenDeals = [game.view.deal_number, ...Object.keys(receipt?.deals ?? {}).map(Number)];
  const isWhole = Math.max(...seenDeals) === decks.length;
  return [
    { ...checkSeeds(game, proof), evidence: proof.seeds.join(" : ") },
    {
      holds: isWhole && decks.join() === proof.decks.join(),
      claim: isMany
        ? _("The secret and the seeds give exactly this match's decks, {count} in all.", {
            count: decks.length,
          })
        : _("The secret and the seeds give exactly this game's deck."),
    },
    {
      holds: wereSeen && cameFrom(decks.at(-1) ?? [], game),
      claim: isMany
        ? _("Every card that you saw came from its place in its deal's deck.")
        : _("Every card that you saw came from its place in that deck."),
    },
    ...(game.kind === "computer" ? [] : [checkSeat(game, proof)]),
  ];
}

/**
 * @param {Game} game
 * @param {Proof} proof
 * @returns {Step}
 */
function checkSeeds(game, { seeds }) {
  const receipt = receiptFor(game);
  if (receipt?.isGivenUp && !seeds.includes(receipt.seed)) {
    const claim = _(
      "This browser's seat was given up, and its seed with it. If you did not sit down again from elsewhere, keep the record.",
    );
    return { holds: null, claim };
  }
  const areOthersRight =
    seeds.length === game.view.form.sides.length &&
    computersOf(game).every((seat) => seeds[seat] === HOUSE_SEED);
  const place = game.seats ? (receipt?.seat ?? game.seat) : receipt?.place;
  return {
    holds: receipt ? seeds[place ?? 0] === receipt.seed && areOthersRight : null,
    claim: _("The shuffle used the seed that your browser drew."),
  };
}

/**
 * @param {Game} game
 * @param {Proof} proof
 * @returns {Step}
 */
function checkSeat(game, proof) {
  const receipt = receiptFor(game);
  const seat = receipt?.seat ?? game.seat;
  if (game.seats) {
    const leader = receipt?.leader ?? game.outcome?.deals[0].leader;
    return {
      holds: leader === firstLeader(proof.server_seed, proof.seeds),
      claim: _("The secret and the seeds chose who led first."),
    };
  }
  if (game.rematch_of) {
    const before = seatIn(game.rematch_of);
    return {
      holds: before === null ? null : seat === 1 - before,
      claim: _("The rematch swapped the first lead."),
    };
  }
  const place = receipt?.place ?? Number(game.role !== "creator");
  return {
    holds: seat === (creatorSeat(proof.server_seed, proof.seeds) + place) % 2,
    claim: _("The secret and the seeds chose who led first."),
  };
}

/**
 * @param {(string | null)[]} seen
 * @param {string[]} deck
 * @param {Game} game
 */
function areInPlace(seen, deck, game) {
  const held = firstHands(deck, game);
  const dealt = held.flat().length;
  return seen.every(
    (card, place) =>
      card === null ||
      (place < dealt ? held[place % held.length].includes(card) : deck[place] === card),
  );
}

/**
 * In the order of play, the first leader's first.
 * @param {string[]} deck
 * @param {Game} game
 */
function firstHands(deck, { view }) {
  const seats = view.form.sides.length;
  const dealt = deck.slice(0, seats * view.history[0].cards.length);
  return view.form.sides.map((_side, turn) => dealt.filter((_, place) => place % seats === turn));
}

/**
 * @param {string[]} deck
 * @param {Game} game whose view is of that deck's deal
 */
function cameFrom(deck, game) {
  const { history, trump_card, hands, leader } = game.view;
  const inOrder = firstHands(deck, game);
  const held = inOrder.map(
    (_hand, seat) => inOrder[(seat + inOrder.length - leader) % inOrder.length],
  );
  const dealt = held.flat().length;
  if (!areInPlace(topOfDeck(game), deck, game)) return false;

  // The others' draws were unseen, but whatever they played must have been theirs by then.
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

/**
 * @param {string[][]} decks
 * @param {number} shown
 */
function showDeck(decks, shown) {
  const deck = decks[shown] ?? [];
  find("#check-deck").replaceChildren(...deck.map(face));
  find("#check-deck").setAttribute("aria-label", names(deck));
  const buttons = decks.map((_deck, index) => {
    const button = element("button", "", number(index + 1));
    button.setAttribute("aria-label", _("Deal {number}", { number: index + 1 }));
    button.setAttribute("aria-pressed", String(index === shown));
    button.addEventListener("click", () => {
      showDeck(decks, index);
      find("#check-deals [aria-pressed=true]").focus();
    });
    return button;
  });
  find("#check-deals").replaceChildren(...buttons);
  find("#check-deals").hidden = decks.length < 2;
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
