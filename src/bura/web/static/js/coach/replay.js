// The replay page: a game of this site's at /games/ID/replay, or a record from elsewhere at /replay.

import { get, messageOf, post, SLOW } from "../api.js";
import { embedded, find } from "../dom.js";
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

/** @returns {Promise<[Replay, () => Promise<Review | MatchReview>]>} */
async function load() {
  const id = embedded("game-id");
  if (id) {
    const replay = await patiently(() => get(`/games/${id}/replay`), trouble);
    return [replay, () => get(`/games/${id}/review`, SLOW)];
  }
  const replay = await askForRecord();
  return [replay, () => post("/reviews", { record: replay.record }, SLOW)];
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
  await patiently(askForReview, say).then(
    (review) => panel.add(review),
    (error) => say(messageOf(error)),
  );
} catch (error) {
  trouble(messageOf(error));
}
