// The account's say in who meets it: hiding from the list of those online, and its blocks.

import { get, post } from "../api.js";
import { find, findInput } from "../dom.js";
import { serveForms } from "../forms.js";
import { SETTLE_MS } from "../taps.js";

const hiding = findInput("#is-hidden");
const template = /** @type {HTMLTemplateElement} */ (find("#blocked-row"));
let unblockedAt = -Infinity;

async function show() {
  const { is_hidden, blocked } = await get("/me/privacy");
  hiding.checked = is_hidden;
  hiding.disabled = false;
  find("#blocked").replaceChildren(...blocked.map(blockedRow));
}

/** @param {string} name */
function blockedRow(name) {
  const row = /** @type {HTMLElement} */ (find("li", template.content).cloneNode(true));
  find("a", row).setAttribute("href", `/players/${encodeURIComponent(name)}`);
  find("bdi", row).textContent = name;
  find("button", row).addEventListener("click", () => {
    // The next row moves up into this one's place, and must not take the second of two taps.
    if (performance.now() - unblockedAt < SETTLE_MS) return;
    unblockedAt = performance.now();
    post("/me/blocks", { name, is_blocked: false }).finally(show);
  });
  return row;
}

// One change at a time, so that two quick ones cannot arrive in the wrong order.
hiding.addEventListener("change", () => {
  hiding.disabled = true;
  post("/me/privacy", { is_hidden: hiding.checked }).finally(show);
});
serveForms({
  async block({ name }, form) {
    await post("/me/blocks", { name });
    form.reset();
    await show();
  },
});
show();
