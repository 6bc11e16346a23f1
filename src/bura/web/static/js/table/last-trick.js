// Looking at the last trick again.

import { face, names } from "../cards.js";
import { element, find, findDialog } from "../dom.js";
import { _ } from "../language.js";
import { takingOf } from "./commentary.js";

/** @import {Piece, Scene} from "./scene.js" */

/** @param {Scene} scene */
export function showLastTrick(scene) {
  if (!scene.lastTrick) return;
  const { leader, lead, answer } = scene.lastTrick;
  const wasMyLead = leader === scene.me;
  const answered = answer[0].wasDown
    ? [_("You discarded"), _("Your opponent discarded")]
    : [_("You answered"), _("Your opponent answered")];
  find("#last-trick-body").replaceChildren(
    element("p", "", wasMyLead ? _("You led") : _("Your opponent led")),
    row(lead),
    element("p", "", answered[Number(wasMyLead)]),
    row(answer),
    element("strong", "", takingOf(scene)),
  );
  findDialog("#last-trick").showModal();
}

/** @param {Piece[]} pieces */
function row(pieces) {
  const cards = pieces.map(({ card }) => card);
  const known = cards.flatMap((card) => card ?? []);
  const shown = element("span", "card-row", ...cards.map(face));
  shown.setAttribute("role", "img");
  shown.setAttribute("aria-label", names(known) || _("{count} face down", { count: cards.length }));
  return shown;
}
