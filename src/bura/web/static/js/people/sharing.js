// An offer's link: to copy, to share, or to scan.

import { find, findInput } from "../dom.js";
import { _ } from "../language.js";
import { copyText } from "../share.js";

const OWN_MACHINE = /^(localhost|127\.[\d.]+|\[::1\])$/;

const field = findInput("#offer-link");
field.addEventListener("focus", () => field.select());
find("#copy-link").addEventListener("click", copy);
// compat-allow api.Navigator.share: the button is hidden without it
find("#share-link").hidden = !navigator.share;
// It rejects when the person closes the sheet, which needs no answer.
find("#share-link").addEventListener("click", () =>
  // compat-allow api.Navigator.share: as above
  navigator.share({ url: field.value }).catch(() => {}),
);

/** @param {string} gameId */
export function showLink(gameId) {
  field.value = `${location.origin}/games/${gameId}`;
  find("#offer-qr").setAttribute("src", `/games/${gameId}/qr.svg`);
  find("#only-here").hidden = !OWN_MACHINE.test(location.hostname);
  find("#copied").textContent = "";
}

async function copy() {
  const isCopied = await copyText(field.value);
  if (!isCopied) field.select();
  find("#copied").textContent = isCopied ? _("The link is copied.") : _("Copy the selected link.");
}
