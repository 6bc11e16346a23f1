// The form for a record from elsewhere. A file goes as its bytes: the site works out the encoding.

import { messageOf, Refusal } from "../api.js";
import { enable, find, findForm, findInput } from "../dom.js";
import { _ } from "../language.js";
import { setInAddress } from "./address.js";

/** @import {Replay} from "./types.js" */

const MOST_BYTES = 1 << 20;

/** @returns {Promise<Replay & {record: string}>} once the site has understood one */
export function askForRecord() {
  const form = findForm("#upload");
  const text = findInput("#record-text");
  const file = findInput("#record-file");
  const refusal = find("#record-refusal");
  return new Promise((resolve) => {
    /** @param {Blob} record */
    const open = async (record) => {
      refusal.textContent = "";
      enable(find("#open-record"), false);
      try {
        const replay = await send(record);
        form.hidden = true;
        setInAddress({ record: replay.record });
        resolve(replay);
      } catch (error) {
        form.hidden = false;
        refusal.textContent = messageOf(error);
        file.value = ""; // so that the same file, once mended, can be chosen again
      } finally {
        enable(find("#open-record"), true);
      }
    };
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      open(new Blob([text.value]));
    });
    file.addEventListener("change", () => file.files?.length && open(file.files[0]));
    form.addEventListener("dragover", (event) => event.preventDefault());
    form.addEventListener("drop", (event) => {
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      open(event.dataTransfer.files[0]);
    });
    text.value = new URLSearchParams(location.search).get("record") ?? text.value;
    if (location.search.includes("record=")) form.requestSubmit();
    else form.hidden = false;
  });
}

/** @param {Blob} body */
async function send(body) {
  // The site would hang up on a large file before the browser had read its reason.
  if (body.size > MOST_BYTES) {
    throw new Refusal({ code: "record_too_large", message: _("A record may be at most 1 MiB.") });
  }
  const address = `/api/v1/replays?lang=${document.documentElement.lang}`;
  const response = await fetch(address, { method: "POST", body }).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (response?.ok && answer) return answer;
  const message = _("The record could not be sent. Please try again.");
  throw new Refusal(answer ?? { code: "unsent", message });
}
