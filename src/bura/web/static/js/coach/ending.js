// How a replayed deal ended, in words, and after the last one how the game did.

import { element } from "../dom.js";
import { _, number, weave } from "../language.js";
import { sidesInOrder } from "../table/voice.js";
import { isMatch } from "../terms.js";
import { tableOf } from "./summary.js";

/** @import {Viewer} from "./viewer.js" */
/** @typedef {(Node | string)[]} Sentence */

/** @param {Viewer} viewer */
export function endingWords(viewer) {
  const { deal, deals, replay, rules } = viewer;
  const isLast = deal === deals.at(-1);
  // A record may stop, and a game be given up, in a deal or after one.
  const isStopped = isLast && (!deal.views[0].result || deal.ended !== replay.ended);
  const sentences = deal.views[0].result ? aboutDeal(viewer) : [];
  if (isStopped) sentences.push(whyStopped(viewer));
  if (isLast && replay.ended !== "unfinished" && (isStopped || isMatch(rules))) {
    sentences.push(isMatch(rules) ? whoWonMatch(viewer) : whoWon(viewer, replay.winners));
  }
  return sentences.flatMap((sentence, index) => (index ? [" ", ...sentence] : sentence));
}

/**
 * Where the piles decide a deal: each side's points, and in a match the penalty that they brought.
 * @param {Viewer} viewer
 */
export function countOf(viewer) {
  const { result, form, score, score_before } = viewer.deal.views[0];
  if (result?.reason !== "counted") return [];
  const hasPenalties = form.has_penalties && isMatch(viewer.rules);
  const rows = sidesInOrder(viewer.voice).map((side) => [
    element("bdi", "", viewer.nameOfSide(side)),
    number(result.points[side]),
    ...(hasPenalties ? [number(score[side] - score_before[side])] : []),
  ]);
  return [tableOf([["", _("Points"), ...(hasPenalties ? [_("Penalty")] : [])], ...rows])];
}

/**
 * @param {Viewer} viewer
 * @returns {Sentence[]}
 */
function aboutDeal(viewer) {
  const { deal, replay, rules } = viewer;
  const { target } = deal.views[0];
  if (deal.ended === "exhausted") return [[_("A draw: the cards ran out.")]];
  const last = deal.stops.at(-2)?.turn ?? 0;
  /** @type {Record<string, Sentence>} */
  const ways = {
    claim: [_("The claim was true.")],
    false_claim: [_("The claim was false.")],
    bura: [_("Bura ended the deal.")],
    moscow: [_("Moscow ended the deal.")],
    folded: aboutSeat(viewer, last, _("You folded."), _("{name} folded.")),
    reached: [_("The pile reached {target}.", { target })],
    counted: [_("The piles were counted.")],
  };
  // Sides that tie win no deal, but they share a game that has only the one.
  const winners = isMatch(rules) ? deal.winners : replay.winners;
  const won = winners.length ? whoWon(viewer, winners) : [_("Nobody won the deal outright.")];
  return [won, ways[deal.ended]];
}

/** @param {Viewer} viewer */
function whyStopped(viewer) {
  const { ended, forfeited_by: seat } = viewer.replay;
  if (ended === "unfinished") return [_("The record stops here.")];
  const [yours, theirs, somebodys] =
    ended === "resigned"
      ? [_("You resigned."), _("{name} resigned."), _("A player resigned.")]
      : [_("You ran out of time."), _("{name} ran out of time."), _("A player ran out of time.")];
  return seat === null ? [somebodys] : aboutSeat(viewer, seat, yours, theirs);
}

/**
 * @param {Viewer} viewer
 * @param {number[]} winners
 */
function whoWon(viewer, winners) {
  return aboutWinners(viewer, winners, {
    you: _("You won."),
    one: _("{name} won."),
    yours: _("Your side won."),
    two: _("{first} and {second} won."),
    shared: _("{first} and {second} shared the win."),
  });
}

/** @param {Viewer} viewer */
function whoWonMatch(viewer) {
  if (!viewer.replay.winners.length) return [_("The match was drawn.")];
  return aboutWinners(viewer, viewer.replay.winners, {
    you: _("You won the match."),
    one: _("{name} won the match."),
    yours: _("Your side won the match."),
    two: _("{first} and {second} won the match."),
    shared: _("{first} and {second} shared the match."),
  });
}

/**
 * @param {Viewer} viewer
 * @param {number[]} winners one seat, or two
 * @param {Record<"you" | "one" | "yours" | "two" | "shared", string>} sentences
 */
function aboutWinners(viewer, winners, { you, one, yours, two, shared }) {
  const { names, sides, replay } = viewer;
  if (winners.length === 1) return aboutSeat(viewer, winners[0], you, one);
  const arePartners = sides[winners[0]] === sides[winners[1]];
  if (arePartners && winners.some((seat) => seat === replay.seat)) return [yours];
  const [first, second] = winners.map((seat) => element("bdi", "", names[seat]));
  return weave(arePartners ? two : shared, { first, second });
}

/**
 * @param {Viewer} viewer
 * @param {number} seat
 * @param {string} yours
 * @param {string} theirs with a place for {name}
 */
function aboutSeat({ names, replay }, seat, yours, theirs) {
  return seat === replay.seat ? [yours] : weave(theirs, { name: element("bdi", "", names[seat]) });
}
