// "/account": signing up and in, and what an account holder can do. The page is drawn by the site.

import { get, messageOf, post } from "../api.js";
import { element, enable, find, findAll, findDialog } from "../dom.js";
import { _, dateAndTime } from "../language.js";
import { loadProfile } from "../player.js";
import { remember } from "../storage.js";

/** @typedef {Record<string, string>} Fields */

const reload = () => location.assign("/account");

/** @type {Record<string, (fields: Fields, form: HTMLFormElement) => Promise<unknown>>} */
const FORMS = {
  async "sign-up"({ name, password, is_bot }) {
    await loadProfile();
    showRecoveryCode(await post("/accounts", { name, password, is_bot: Boolean(is_bot) }));
  },
  "sign-in": (fields) => post("/sessions", fields).then(reload),
  recover: (fields) => post("/recoveries", fields).then(showRecoveryCode),
  "new-code": (fields) => post("/me/recovery-code", fields).then(showRecoveryCode),
  "sign-out": () => post("/me/sign-out").then(reload),
  "sign-out-everywhere": () => post("/me/sign-out", { everywhere: true }).then(reload),
  async "change-password"({ password, new_password }, form) {
    await post("/me/password", { password, new_password });
    form.reset();
    find("#password-changed").textContent = _("Your password is changed.");
  },
  async "new-token"(fields, form) {
    const { token } = await post("/me/tokens", fields);
    form.reset();
    find("#token").textContent = token;
    findDialog("#token-dialog").showModal();
    await showTokens();
  },
  async delete(fields) {
    await post("/me/delete", fields);
    remember("receipts", []);
    reload();
  },
};

/** @param {{recovery_code: string}} answer */
function showRecoveryCode({ recovery_code }) {
  find("#recovery-code").textContent = recovery_code;
  const file = new Blob([`${location.origin}\n${recovery_code}\n`], { type: "text/plain" });
  find("#save-code").setAttribute("href", URL.createObjectURL(file));
  // In place of the forms, and not in a dialog, which a stray tap would close for good.
  find("#account-forms").hidden = true;
  find("#recovery").hidden = false;
  find("#recovery h1").focus();
}

async function showTokens() {
  const { tokens } = await get("/me/tokens");
  find("#tokens").replaceChildren(...tokens.map(tokenRow));
}

/** @param {{id: string, label: string, created_ms: number}} token */
function tokenRow({ id, label, created_ms }) {
  const revoke = element("button", "button", _("Revoke"));
  revoke.addEventListener("click", () =>
    attempt(find("#new-token"), () => post(`/me/tokens/${id}/revoke`).then(showTokens)),
  );
  const made = element("span", "quiet", dateAndTime(new Date(created_ms)));
  return element("li", "", element("strong", "", element("bdi", "", label)), made, revoke);
}

/**
 * @param {HTMLElement} form where to say why, if the work is refused
 * @param {() => Promise<unknown>} work
 */
async function attempt(form, work) {
  const button = find("button", form);
  if (button.getAttribute("aria-disabled") === "true") return;
  enable(button, false);
  for (const line of findAll("[role=alert], [role=status]", form)) line.textContent = "";
  try {
    await work();
  } catch (error) {
    find(".refusal", form).textContent = messageOf(error);
  } finally {
    enable(button, true);
  }
}

for (const form of document.forms) {
  if (!Object.hasOwn(FORMS, form.id)) continue;
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const fields = /** @type {Fields} */ (Object.fromEntries(new FormData(form)));
    attempt(form, () => FORMS[form.id](fields, form));
  });
}

if (document.querySelector("#tokens")) attempt(find("#new-token"), showTokens);
