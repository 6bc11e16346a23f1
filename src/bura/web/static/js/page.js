// What every page does: its dialogs, its settings and its dates.

import { checkRadios, find, findAll, findDialog, findForm } from "./dom.js";
import { dateAndTime } from "./language.js";
import { recall, remember } from "./storage.js";

for (const opener of findAll("[data-opens]")) {
  opener.addEventListener("click", () => findDialog(`#${opener.dataset.opens}`).showModal());
}

for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener("click", ({ target, clientX: x, clientY: y }) => {
    const box = dialog.getBoundingClientRect();
    const isOutside = x < box.left || x > box.right || y < box.top || y > box.bottom;
    if (target === dialog && isOutside) dialog.close();
  });
}

const preferences = findForm("#preferences");
checkRadios(preferences, recall("appearance", {}));
preferences.addEventListener("change", () => {
  const detail = Object.fromEntries(new FormData(preferences));
  remember("appearance", detail);
  dispatchEvent(new CustomEvent("appearance", { detail }));
});

const mute = find("#mute");
const showMute = () => mute.setAttribute("aria-pressed", String(recall("muted", false)));
showMute();
addEventListener("storage", showMute);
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
