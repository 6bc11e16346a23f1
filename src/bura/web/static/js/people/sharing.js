// A page's link, as people/sharing.html draws it: to copy, to share, or to scan.

import { find, findAll } from "../dom.js";
import { _ } from "../language.js";
import { copyText } from "../share.js";

const OWN_MACHINE = /^(localhost|127\.[\d.]+|\[::1\])$/;

/** @param {HTMLElement} box */
const fieldIn = (box) => /** @type {HTMLInputElement} */ (find("input", box));

/**
 * @param {string} path such as "/games/ID" or "/tournaments/ID"
 * @param {ParentNode} within where the page has more than one place for a link
 */
export function showLink(path, within = document) {
  const box = find(".sharing", within);
  // This sets the language of a chat app's preview. Unlike `lang`, it leaves the reader's alone.
  const query = `?from=${document.documentElement.lang}`;
  fieldIn(box).value = `${location.origin}${path}${query}`;
  find(".qr", box).setAttribute("src", `${path}/qr.svg${query}`);
  find(".refusal", box).hidden = !OWN_MACHINE.test(location.hostname);
  find(".good", box).textContent = "";
}

/** @param {HTMLElement} box */
async function copy(box) {
  const isCopied = await copyText(fieldIn(box).value);
  if (!isCopied) fieldIn(box).select();
  find(".good", box).textContent = isCopied
    ? _("The link is copied.")
    : _("Copy the selected link.");
}

for (const box of findAll(".sharing")) {
  const [field, share] = [fieldIn(box), find("[data-part=share]", box)];
  field.addEventListener("focus", () => field.select());
  find("[data-part=copy]", box).addEventListener("click", () => copy(box));
  // compat-allow api.Navigator.share: the button is hidden without it
  share.hidden = !navigator.share;
  // It rejects when the person closes the sheet, which needs no answer.
  share.addEventListener("click", () =>
    // compat-allow api.Navigator.share: as above
    navigator.share({ url: field.value }).catch(() => {}),
  );
}
