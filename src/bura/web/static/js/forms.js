// Forms that a script sends, as people/forms.html draws them: one try at a time, with its refusal.

import { messageOf } from "./api.js";
import { enable, find, findAll } from "./dom.js";
import { _ } from "./language.js";
import { copyText } from "./share.js";

/** @typedef {Record<string, string>} Fields */
/** @typedef {Record<string, (fields: Fields, form: HTMLFormElement) => Promise<unknown>>} Handlers */

/** @param {Handlers} handlers by a form's id */
export function serveForms(handlers) {
  for (const form of document.forms) {
    const id = form.getAttribute("id") ?? "";
    if (!Object.hasOwn(handlers, id)) continue;
    form.addEventListener("input", () => clearMessages(form));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const fields = /** @type {Fields} */ (Object.fromEntries(new FormData(form)));
      attempt(form, () => handlers[id](fields, form));
    });
  }
}

/**
 * @param {HTMLElement} form where to say why, if the work is refused
 * @param {() => Promise<unknown>} work
 */
export async function attempt(form, work) {
  const button = find("button", form);
  if (button.getAttribute("aria-disabled") === "true") return;
  enable(button, false);
  clearMessages(form);
  try {
    await work();
  } catch (error) {
    find(".refusal", form).textContent = messageOf(error);
  } finally {
    enable(button, true);
  }
}

/** @param {HTMLElement} form */
function clearMessages(form) {
  for (const line of findAll("[role=alert], [role=status]", form)) line.textContent = "";
}

for (const button of findAll("[data-copies]")) {
  button.addEventListener("click", async () => {
    const secret = find(`#${button.dataset.copies}`);
    const isCopied = await copyText(secret.textContent ?? "");
    if (!isCopied) getSelection()?.selectAllChildren(secret);
    find(`#${secret.id}-copied`).textContent = isCopied
      ? _("Copied.")
      : _("Copy the selected text.");
  });
}
