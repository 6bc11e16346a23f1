// Above the stake box: challenges to answer, offers that are open, and games to go back to.

import { element, showRows } from "../dom.js";
import { _ } from "../language.js";
import { headlineOf, mostUrgentFirst, termsOf } from "./words.js";

/** @import {Inbox} from "../types.js" */

const MOST_SHOWN = 6;

/**
 * @param {HTMLElement} list
 * @param {Inbox} inbox
 */
export function showList(list, { games, unfinished }) {
  const withPeople = mostUrgentFirst(games).map((item) => ({
    id: item.id,
    parts: [element("span", "", ...headlineOf(item)), element("span", "quiet", termsOf(item))],
  }));
  const withComputer = unfinished
    .filter((id) => !games.some((item) => item.id === id))
    .map((id) => ({ id, parts: [element("span", "", _("Your game with the computer"))] }));
  const rows = [...withPeople, ...withComputer].slice(0, MOST_SHOWN);
  showRows(list, rows);
  list.hidden = !rows.length;
}
