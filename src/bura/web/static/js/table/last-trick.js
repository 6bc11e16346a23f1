// Looking at the last trick again.

import { face, names } from "../cards.js";
import { element, find, findDialog } from "../dom.js";
import { _ } from "../language.js";
import { takingOf } from "./commentary.js";
import { DISCARDS } from "./scene.js";
import { about, isYou } from "./voice.js";

/** @import {Piece, Scene} from "./scene.js" */

/** @param {Scene} scene */
export function showLastTrick(scene) {
  if (!scene.lastTrick) return;
  const { parts, taker } = scene.lastTrick;
  const shown = parts.flatMap(({ kind, seat, pieces }, index) => {
    const answered = DISCARDS.includes(kind)
      ? [_("You discarded"), _("{name} discarded")]
      : [_("You answered"), _("{name} answered")];
    const [yours, theirs] = index ? answered : [_("You led"), _("{name} led")];
    return [
      element("p", "", ...about(isYou(scene, seat) ? yours : theirs, scene, seat)),
      row(pieces),
    ];
  });
  const body = find("#last-trick-body");
  body.classList.toggle("is-long", parts.length > 2);
  body.replaceChildren(...shown, element("strong", "", ...about(takingOf(scene), scene, taker)));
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
