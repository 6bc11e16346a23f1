// "/account" and "/reset": signing up and in, and what an account holder can do.

import { get, isRefusal, messageOf, newKey, post, SLOW } from "../api.js";
import { element, find, findAll, findDialog, findInput } from "../dom.js";
import { attempt, serveForms } from "../forms.js";
import { showSignedOut } from "../inbox/signed-out.js";
import { _, dateAndTime } from "../language.js";
import { loadProfile, onProfile, readProfile } from "../player.js";
import { pin, playerId, redraw } from "../session.js";
import { recall, remember } from "../storage.js";

/** @import {Handlers} from "../forms.js" */

/** Where the player came from, if that is one of our own pages. */
const NEXT = /^\/[\w/-]*$/.exec(new URLSearchParams(location.search).get("next") ?? "")?.[0];
const ONWARD = NEXT && !NEXT.startsWith("//") ? NEXT : "/account";

const linkSecret = () => location.hash.slice(1);

/** @type {Handlers} */
const FORMS = {
  async "sign-up"({ name, password, is_bot }) {
    await loadProfile();
    await getCode("/accounts", { name, password, is_bot: Boolean(is_bot) });
  },
  async "sign-in"(fields) {
    if (!(await mayLeaveGames())) return;
    await changePlayer(() => post("/sessions", fields, SLOW).then(readProfile));
    showSignedOut(false);
    location.assign(ONWARD);
  },
  async recover(fields) {
    if (await mayLeaveGames()) await getCode("/recoveries", fields);
  },
  async "use-link"({ password }) {
    if (await mayLeaveGames()) await getCode("/resets", { secret: linkSecret(), password });
  },
  "new-code": (fields) => getCode("/me/recovery-code", fields),
  "sign-out": () => signOut(false),
  "sign-out-everywhere": () => signOut(true),
  async "change-password"({ password, new_password }, form) {
    await post("/me/password", { password, new_password }, SLOW);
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
    await leave("/me/delete", fields);
    remember("receipts", []);
  },
};

/**
 * @template T
 * @param {() => Promise<T>} change
 */
function changePlayer(change) {
  pin(true);
  return change().catch((error) => {
    pin(false);
    throw error;
  });
}

/** @param {boolean} everywhere */
async function signOut(everywhere) {
  if (await mayLeaveGames()) await leave("/me/sign-out", { everywhere });
}

/**
 * @param {string} path
 * @param {object} body
 */
async function leave(path, body) {
  // If the first answer is lost, the retry finds the session gone.
  const unlessDone = (/** @type {unknown} */ error) => {
    if (!isRefusal(error, "not_signed_in")) throw error;
  };
  await changePlayer(() => post(path, body, SLOW).catch(unlessDone));
  remember("player", "");
  remember("isCodeUnkept", false);
  location.assign("/account");
}

/** Games and offers stay with the player that this browser is now, so it asks first. */
async function mayLeaveGames() {
  const [first] = playerId() ? (await loadProfile()).unfinished : [];
  if (!first) return true;
  const dialog = findDialog("#leave-games");
  find("a", dialog).setAttribute("href", `/games/${first}`);
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  return dialog.returnValue === "leave";
}

/**
 * The key is kept until a code arrives, so that even after a reload the site knows a repeat.
 * @param {string} path
 * @param {object} body
 */
async function getCode(path, body) {
  const key = recall("codeKey", "") || newKey();
  const wasUnkept = recall("isCodeUnkept", false);
  remember("codeKey", key);
  remember("isCodeUnkept", true);
  try {
    showRecoveryCode((await changePlayer(() => post(path, body, { ...SLOW, key }))).recovery_code);
    remember("codeKey", "");
    showSignedOut(false);
  } catch (error) {
    remember("isCodeUnkept", wasUnkept);
    throw error;
  }
}

/** @param {string} code */
function showRecoveryCode(code) {
  find("#recovery-code").textContent = code;
  const file = new Blob([`${location.origin}\n${code}\n`], { type: "text/plain" });
  find("#save-code").setAttribute("href", URL.createObjectURL(file));
  find("#code-kept").setAttribute("href", ONWARD);
  // In place of the forms, and not in a dialog, which a stray tap would close for good.
  find("#account-forms").hidden = true;
  find("#recovery").hidden = false;
  find("#recovery h1").focus();
}

/** Say whose password an operator's link will set, or why it cannot. */
async function checkLink() {
  for (const link of findAll(".languages a"))
    link.setAttribute("href", link.getAttribute("href") + location.hash);
  try {
    const { name } = await post("/resets/check", { secret: linkSecret() });
    find("#link-owner").textContent = findInput("#link-username").value = name;
    find("#link-works").hidden = false;
  } catch (error) {
    find("#link-refusal").textContent = messageOf(error);
  }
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

for (const keeper of findAll("#code-kept, #save-code")) {
  keeper.addEventListener("click", () => remember("isCodeUnkept", false));
}

if (document.querySelector("#use-link")) {
  addEventListener("hashchange", redraw);
  checkLink();
} else {
  // Another tab has signed up or in, or an operator has changed the name.
  onProfile(({ name }) => (name ?? "") === find("#account-forms").dataset.name || redraw());
}

serveForms(FORMS);

if (document.querySelector("#tokens")) {
  attempt(find("#new-token"), showTokens);
  find("#code-unkept").hidden = !recall("isCodeUnkept", false);
  find("#lost-code").toggleAttribute("open", recall("isCodeUnkept", false));
}
