// Telling a player that they were signed out elsewhere, until they sign in or wave it away.

import { find } from "../dom.js";
import { onProfile } from "../player.js";
import { recall, remember, showSetting } from "../storage.js";

const banner = find("#signed-out");

function draw() {
  banner.hidden = !recall("signedOut", false) || location.pathname === "/account";
  find("a", banner).setAttribute("href", signInAddress());
}

/** It leads back to this page. */
export const signInAddress = () =>
  `/account?${new URLSearchParams({ next: location.pathname })}#sign-in`;

/** @param {boolean} isSignedOut */
export function showSignedOut(isSignedOut) {
  remember("signedOut", isSignedOut);
  draw();
}

// The ended cookie stays until the browser has another, but is news only once. A guest's ends only
// when they are cleared, and then they have nothing to sign in to.
const hasEndedCookie = "signedOut" in document.documentElement.dataset;
const isNews = !recall("hadEndedCookie", false) && !recall("wasGuest", false);
if (hasEndedCookie && isNews) showSignedOut(true);
remember("hadEndedCookie", hasEndedCookie);
showSetting(draw);
onProfile(({ name }) => {
  remember("hadEndedCookie", false);
  remember("wasGuest", !name);
  if (name) showSignedOut(false);
});
find("button", banner).addEventListener("click", () => showSignedOut(false));
