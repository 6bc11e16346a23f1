// What every page does: its dialogs, its settings, its dates and its player's inbox.

import { Refusal, showBriefly } from "./api.js";
import { checkRadios, find, findAll, findDialog, findForm } from "./dom.js";
import { _, dateAndTime } from "./language.js";
import { recall, remember, showSetting } from "./storage.js";
import { isRepeatTap } from "./taps.js";

// Apart from the rest, so that the page's own script need not wait for it.
import("./inbox/calls.js").catch(() => {}); // it fails only when the page is left, or the network is

/** @param {unknown} error that nothing caught */
function showFault(error) {
  if (error instanceof Refusal) showBriefly(error.message);
  // Browsers inside apps add scripts of their own, whose errors do no harm.
  else if (error instanceof Error && error.stack?.includes(new URL(".", import.meta.url).href)) {
    find("#connection").textContent = _("Something went wrong on this page. Please reload it.");
  }
}
addEventListener("error", ({ error }) => showFault(error));
addEventListener("unhandledrejection", ({ reason }) => showFault(reason));

// The cookie has the language now. Left in the address, a reload would undo another tab's choice.
const address = new URL(location.href);
if (address.searchParams.has("lang") && navigator.cookieEnabled) {
  address.searchParams.delete("lang");
  history.replaceState(history.state, "", address);
}

for (const opener of findAll("[data-opens]")) {
  opener.addEventListener("click", () => findDialog(`#${opener.dataset.opens}`).showModal());
}

for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener("click", ({ target, clientX: x, clientY: y }) => {
    const box = dialog.getBoundingClientRect();
    const isOutside = x < box.left || x > box.right || y < box.top || y > box.bottom;
    if (target === dialog && isOutside && !isRepeatTap()) dialog.close();
  });
}

const preferences = findForm("#preferences");
showSetting(() => checkRadios(preferences, recall("appearance", {})));
preferences.addEventListener("change", ({ target }) => {
  const { name, value } = /** @type {HTMLInputElement} */ (target);
  const detail = { ...recall("appearance", {}), [name]: value };
  remember("appearance", detail);
  dispatchEvent(new CustomEvent("appearance", { detail }));
});

const mute = find("#mute");
const showMute = () => mute.setAttribute("aria-pressed", String(recall("muted", false)));
showSetting(showMute);
mute.addEventListener("click", () => {
  remember("muted", !recall("muted", false));
  showMute();
});

for (const time of document.querySelectorAll("time")) {
  time.textContent = dateAndTime(new Date(time.dateTime));
}

// Browsers offer this only over HTTPS and on this machine. Without it, only the offline page is lost.
addEventListener("load", () => {
  const worker = new URL(
    `service-worker.js?lang=${document.documentElement.lang}`,
    import.meta.url,
  );
  navigator.serviceWorker?.register(worker, { scope: "/" }).catch(() => {});
});
