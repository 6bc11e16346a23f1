// Calling a player back to a tab that is in the background.

import { sound, wakeSound } from "./table/sound.js";

const TITLE = document.title;

/** @param {string} news */
export function alertPlayer(news) {
  if (!document.hidden) return;
  document.title = `🔔 ${news}`;
  wakeSound().then(() => document.hidden && sound("alert"));
}

document.addEventListener("visibilitychange", () => {
  if (!document.hidden) document.title = TITLE;
});
