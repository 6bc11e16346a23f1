// The form for a record from elsewhere. A file goes as its bytes: the site works out the encoding.

import { messageOf, Refusal } from "../api.js";
import { enable, find, findForm, findInput } from "../dom.js";
import { _ } from "../language.js";
import { setInAddress } from "./address.js";
import { RecordBox } from "./record-box.js";

/** @import {Replay} from "./types.js" */

const MOST_BYTES = 1 << 20;
const PATIENCE_MS = 60_000;

/** A record that the site could not replay, with the line at fault and how it read the bytes. */
class BadRecord extends Refusal {
  /**
   * @param {{code: string, message: string}} body
   * @param {Headers} headers
   */
  constructor(body, headers) {
    super(body);
    this.line = Number(headers.get("Record-Line"));
    this.encoding = headers.get("Record-Encoding");
  }
}

/** @returns {Promise<Replay & {record: string}>} once the site has understood one */
export function askForRecord() {
  const form = findForm("#upload");
  const box = new RecordBox();
  const file = findInput("#record-file");
  const refusal = find("#record-refusal");
  let isSending = false;
  const forgetRefusal = () => {
    refusal.textContent = "";
    box.unmark();
  };
  return new Promise((resolve) => {
    /** @param {File} [chosen] or else the text in the box */
    const open = async (chosen) => {
      if (isSending) return;
      isSending = true;
      forgetRefusal();
      enable(find("#open-record"), false);
      if (!chosen) box.fill(box.field.value);
      const typed = box.field.value;
      let bytes;
      try {
        bytes = await bytesOf(chosen ?? new Blob([typed]));
        const replay = await send(bytes);
        form.hidden = true;
        setInAddress({ record: replay.record });
        resolve(replay);
      } catch (error) {
        form.hidden = false;
        const message = messageOf(error);
        if (error instanceof BadRecord && error.encoding && bytes) {
          if (!chosen && box.field.value !== typed) return; // it speaks of text since edited
          const isShown = !chosen || box.fillFromFile(bytes, error.encoding);
          if (isShown && error.line) box.mark(error.line);
        }
        refusal.textContent = message;
        refusal.scrollIntoView({ block: "nearest" });
      } finally {
        isSending = false;
        file.value = ""; // so that the same file, once mended, can be chosen again
        enable(find("#open-record"), true);
      }
    };
    box.field.addEventListener("input", forgetRefusal);
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      open();
    });
    file.addEventListener("change", () => file.files?.length && open(file.files[0]));
    form.addEventListener("dragover", (event) => event.preventDefault());
    form.addEventListener("drop", (event) => {
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      open(event.dataTransfer.files[0]);
    });
    const linked = new URLSearchParams(location.search).get("record");
    if (linked) {
      box.fill(linked);
      open();
    } else {
      form.hidden = false;
    }
  });
}

/** @param {Blob} record */
async function bytesOf(record) {
  // The site would hang up on a large file before the browser had read its reason.
  if (record.size > MOST_BYTES) {
    throw new Refusal({ code: "record_too_large", message: _("A record may be at most 1 MiB.") });
  }
  return record.arrayBuffer().catch(() => {
    const message = _("That file could not be read. Choose it again.");
    throw new Refusal({ code: "unread", message });
  });
}

/**
 * Only the network's own failures are "unsent". Any other error is a fault of ours, and is thrown.
 * @param {ArrayBuffer} body
 */
async function send(body) {
  const address = `/api/v1/replays?lang=${document.documentElement.lang}`;
  const patience = new AbortController();
  setTimeout(() => patience.abort(), PATIENCE_MS);
  const request = new Request(address, { method: "POST", body, signal: patience.signal });
  const response = await fetch(request).catch(unsent);
  const text = await response.text().catch(unsent);
  // A proxy or a wifi's sign-in page may answer in the site's place.
  if (!response.headers.get("Content-Type")?.includes("json")) {
    const message = _("The site could not open the record just now. Please try again.");
    throw new Refusal({ code: "unanswered", message });
  }
  if (!response.ok) throw new BadRecord(JSON.parse(text), response.headers);
  return JSON.parse(text);
}

/** @returns {never} */
function unsent() {
  const message = _("The record could not be sent. Please try again.");
  throw new Refusal({ code: "unsent", message });
}
