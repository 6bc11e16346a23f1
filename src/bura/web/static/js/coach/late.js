// The coach's translations and styles, for a page that was sent without them.

import { retryDelay } from "../api.js";
import { addMessages } from "../language.js";

/** @type {Promise<unknown> | null} */
let loading = null;

export function loadWordsAndStyles() {
  loading ??= Promise.all([loadWords(), loadSheet("judgement"), loadSheet("help")]);
  return loading;
}

async function loadWords() {
  for (let failures = 0; ; failures += 1) {
    const address = `/learn/messages.json?lang=${document.documentElement.lang}`;
    const response = await fetch(address).catch(() => null);
    if (response?.ok) return addMessages(await response.json());
    await new Promise((resolve) => setTimeout(resolve, retryDelay(failures)));
  }
}

/** @param {string} name */
function loadSheet(name) {
  const link = document.createElement("link");
  link.rel = "stylesheet";
  link.href = new URL(`../../css/coach/${name}.css`, import.meta.url).pathname;
  document.head.append(link);
  return new Promise((resolve) => {
    link.onload = link.onerror = resolve;
  });
}
