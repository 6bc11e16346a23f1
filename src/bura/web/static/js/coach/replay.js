// The replay page: a game of this site's at /games/ID/replay, or a record from elsewhere at /replay.

import { get, messageOf, post, SLOW } from "../api.js";
import { embedded, enable, find } from "../dom.js";
import { _ } from "../language.js";
import { patiently } from "./patience.js";
import { ReviewPanel } from "./review-panel.js";
import { offerSharing } from "./sharing.js";
import { askForRecord } from "./upload.js";
import { Viewer } from "./viewer.js";

/** @import {MatchReview, Replay, Review} from "./types.js" */

/** @param {string} message */
function say(message) {
  find("#review-status").textContent = message;
}

/** @returns {Promise<[Replay, (query: string) => Promise<Review | MatchReview>]>} */
async function load() {
  const id = embedded("game-id");
  if (id) {
    const replay = await patiently(() => get(`/games/${id}/replay`), trouble);
    return [replay, (query) => get(`/games/${id}/review${query}`, SLOW)];
  }
  const replay = await askForRecord();
  return [replay, (query) => post(`/reviews${query}`, { record: replay.record }, SLOW)];
}

/** @param {string} message */
function trouble(message) {
  find("#trouble").textContent = message;
}

try {
  const [replay, askForReview] = await load();
  trouble("");
  const viewer = new Viewer(replay);
  offerSharing(viewer);
  const panel = new ReviewPanel(viewer);
  /** @param {string} query */
  const review = (query) =>
    patiently(() => askForReview(query), say).then(
      (found) => panel.add(found),
      (error) => say(messageOf(error)),
    );
  const afresh = find("#afresh");
  afresh.addEventListener("click", async () => {
    if (afresh.getAttribute("aria-disabled") === "true") return;
    enable(afresh, false);
    say(_("The coach is reviewing this game…"));
    await review("?afresh=true");
    enable(afresh, true);
    if (find("#outdated").hidden) find(".study-body").focus({ preventScroll: true });
  });
  await review("");
} catch (error) {
  trouble(messageOf(error));
}
