// The coach's translations and styles, for a page that was sent without them.

import { retryDelay, showConnection } from "../api.js";
import { addMessages } from "../language.js";

/** @type {Promise<unknown> | null} */
let loading = null;

/** Import a script only after this, which waits for the network: a failed import stays failed. */
export function loadWordsAndStyles() {
  loading ??= loadWords().then(() => Promise.all(["judgement", "help"].map(loadSheet)));
  return loading;
}

async function loadWords() {
  for (let failures = 0; ; failures += 1) {
    const address = `/learn/messages.json?lang=${document.documentElement.lang}`;
    const text = await fetch(address)
      .then((response) => (response.ok ? response.text() : null))
      .catch(() => null);
    if (failures || !text) showConnection(!text);
    if (text) return addMessages(JSON.parse(text));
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
