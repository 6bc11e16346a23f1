// The replay's share button: the device's own sheet where there is one, and otherwise the clipboard.

import { find, findInput } from "../dom.js";
import { _ } from "../language.js";
import { copyText } from "../share.js";

/** @import {Viewer} from "./viewer.js" */

/** @param {Viewer} viewer */
export function offerSharing(viewer) {
  const field = findInput("#share-address");
  /** @type {(message: string, link?: string) => void} */
  const say = (message, link = "") => {
    find("#shared").textContent = message;
    Object.assign(field, { value: link, hidden: !link });
  };
  viewer.addEventListener("change", () => say(""));
  find("#share").addEventListener("click", async () => {
    const link = viewer.link();
    if (await openSheet(link)) return;
    if (await copyText(link)) return say(_("The link is copied."));
    say(_("Copy the selected link."), link);
    field.focus();
    field.select();
  });
}

/**
 * @param {string} url
 * @returns {Promise<boolean>} false if there is none, or if an in-app browser will not open it
 */
async function openSheet(url) {
  // These two mean that the person closed it, or that it is open from a first tap.
  const wasOpen = (/** @type {Error} */ { name }) =>
    ["AbortError", "InvalidStateError"].includes(name);
  // compat-allow api.Navigator.share: without it the link is copied
  return navigator.share?.({ url }).then(() => true, wasOpen) ?? false;
}
