// Looking at the last trick again.

import { face, names } from "../cards.js";
import { element, find, findDialog } from "../dom.js";
import { _ } from "../language.js";
import { takingOf } from "./commentary.js";
import { about, isYou } from "./voice.js";

/** @import {Piece, Scene} from "./scene.js" */

/** @param {Scene} scene */
export function showLastTrick(scene) {
  if (!scene.lastTrick) return;
  const { leader, taker, lead, answer } = scene.lastTrick;
  const led = isYou(scene, leader) ? _("You led") : _("{name} led");
  const [yours, theirs] = answer[0].wasDown
    ? [_("You discarded"), _("{name} discarded")]
    : [_("You answered"), _("{name} answered")];
  find("#last-trick-body").replaceChildren(
    element("p", "", ...about(led, scene, leader)),
    row(lead),
    element("p", "", ...about(isYou(scene, 1 - leader) ? yours : theirs, scene, 1 - leader)),
    row(answer),
    element("strong", "", ...about(takingOf(scene), scene, taker)),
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
