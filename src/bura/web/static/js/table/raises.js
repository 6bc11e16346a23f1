// Raising in words: the Georgian calls, and what each answer costs.

import { find } from "../dom.js";
import { _ } from "../language.js";
import { hasPartners } from "./voice.js";

/** @import {Bidding, Offer, View} from "../types.js" */

export const CALLS = ["raise", "accept", "fold"];

/** @param {number} value that is offered */
export function callFor(value) {
  const calls = [_("Davi!"), _("Se!"), _("Chari!"), _("Panji!"), _("Shashi!")];
  return calls[value - 2] ?? "";
}

/** @param {Bidding} bidding */
export const nextValue = ({ offer, value }) => (offer?.value ?? value) + 1;

/** @param {View} view */
export function labelCalls({ offer, value }) {
  const next = nextValue({ offer, value });
  const call = callFor(next);
  label("raise", call ? _("Raise to {value}", { value: next }) : _("Raise"), call);
  if (!offer) return;
  const cost = offer.if_folded.ends_match ? _("loses the match") : _("gives up {value}", { value });
  const risk = offer.if_lost.ends_match
    ? _("risks the match")
    : _("risks {value}", { value: offer.value });
  label("fold", _("Fold"), cost);
  label("accept", _("Accept"), risk);
}

/**
 * @param {Offer} offer
 * @param {View} view of the seat that must answer
 */
export function choiceOf({ seat, if_folded, if_lost }, { rules, form }) {
  const side = form.sides[seat];
  const values = { to: rules.to ?? 1, folded: if_folded.score[side], lost: if_lost.score[side] };
  if (if_folded.ends_match) return _("Folding loses the match, so accepting costs you nothing.");
  if (hasPartners(form)) {
    return if_lost.ends_match
      ? _("Fold, and they have {folded} of {to}. Accept and lose, and the match is lost.", values)
      : _("Fold, and they have {folded} of {to}. Accept and lose, and they have {lost}.", values);
  }
  if (if_lost.ends_match) {
    return _(
      "Fold, and your opponent has {folded} of {to}. Accept and lose, and the match is lost.",
      values,
    );
  }
  return _(
    "Fold, and your opponent has {folded} of {to}. Accept and lose, and they have {lost}.",
    values,
  );
}

/** @param {View} view */
export function whyNoRaise({ objections, form }) {
  /** @type {Record<string, string>} */
  const reasons = {
    crawford: _("Nobody may raise in the Crawford deal."),
    raised_last: hasPartners(form)
      ? _("Your side made the last raise, so the next is theirs.")
      : _("You made the last raise, so the next is your opponent's."),
    needless_raise: _("Winning this deal wins you the match, so you cannot raise."),
    highest_value: _("The deal is already worth the most that it can be."),
  };
  return reasons[objections.raise] ?? "";
}

/** @type {(kind: string, name: string, note: string) => void} */
function label(kind, name, note) {
  find(`#actions [data-kind=${kind}] span`).textContent = name;
  find(`#actions [data-kind=${kind}] small`).textContent = note;
}
