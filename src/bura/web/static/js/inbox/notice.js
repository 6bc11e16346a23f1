// The operators' notice to all, until the reader dismisses it.

import { find } from "../dom.js";

/** @typedef {{text: string, posted_ms: number}} Notice */

// A cookie, so that the site leaves a dismissed notice out, and no page jumps as it opens.
const COOKIE = "bura_dismissed";
const COOKIE_LIFE_SECONDS = 400 * 24 * 60 * 60;

const banner = find("#notice-to-all");
const words = find("p", banner);

/** @param {Notice | null | undefined} notice */
export function showNotice(notice) {
  banner.hidden = !notice || document.cookie.split("; ").includes(`${COOKIE}=${notice.posted_ms}`);
  if (!notice || banner.dataset.posted === String(notice.posted_ms)) return;
  banner.dataset.posted = String(notice.posted_ms);
  words.textContent = notice.text;
}

find("button", banner).addEventListener("click", () => {
  banner.hidden = true;
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is too new, and needs HTTPS
  document.cookie = `${COOKIE}=${banner.dataset.posted}; path=/; max-age=${COOKIE_LIFE_SECONDS}; samesite=lax`;
});
