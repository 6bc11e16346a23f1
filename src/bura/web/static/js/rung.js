// A line in the result against the computer: where the player now stands on the ladder.

import { get } from "./api.js";
import { find } from "./dom.js";
import { number } from "./language.js";

/** @import {Game} from "./types.js" */

/** @typedef {{level: string, steps: number, beaten_ms: number | null}} Rung */

const link = find("#rung");
find("#result-tally").before(link);

/** @param {Game} game one that has just ended */
export async function showRung({ id, assisted, bot, rules }) {
  const isOnShow = () => location.pathname === `/games/${id}`;
  if (assisted || !isOnShow()) return;
  const query = `?game=${rules.name}`;
  link.setAttribute("href", `/ladder${query}`);
  // It takes its room at once, or the buttons under it would move as they are tapped.
  link.textContent = "…";
  link.hidden = false;
  /** @type {{steps_to_beat: number, levels: Rung[]}} */
  const { steps_to_beat, levels } = await get(`/me/ladder${query}`);
  const rung = levels.find(({ level }) => level === bot?.split("@")[0]);
  if (!rung || !isOnShow()) return;
  const words = (rung.beaten_ms ? link.dataset.beaten : link.dataset.steps) ?? "";
  link.textContent = words
    .replace("{step}", number(rung.steps))
    .replace("{steps}", number(steps_to_beat));
}
