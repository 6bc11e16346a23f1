// The box that holds a record's text, and the mark on its bad line.

import { element, find, findInput } from "../dom.js";

// The site numbers lines by these ends, and a textarea knows only some of them.
const LINE_END = /\r{0,2}\n|[\r\v\u0085\u2028\u2029]/;

export class RecordBox {
  field = findInput("#record-text");
  marks = find("#record-marks");

  constructor() {
    this.field.addEventListener("scroll", () => this.align());
    new ResizeObserver(() => this.align()).observe(this.field);
  }

  /** @param {string} text */
  fill(text) {
    this.field.value = text.split(LINE_END).join("\n");
  }

  /**
   * Show a file as the site read it. One that is not text leaves the box as it is.
   * @param {ArrayBuffer} bytes
   * @param {string} encoding
   * @returns {boolean} whether it is shown
   */
  fillFromFile(bytes, encoding) {
    const text = decode(bytes, encoding).replace(/\0+$/, "");
    const isText = text !== "" && !text.includes("\0");
    if (isText) this.fill(text);
    return isText;
  }

  /** @param {number} number counted from 1 */
  mark(number) {
    const lines = this.field.value.split("\n");
    const before = lines.slice(0, number - 1).map((line) => `${line}\n`);
    const bad = element("mark", "", lines[number - 1] ?? "");
    this.marks.replaceChildren(before.join(""), bad, `${lines.slice(number).join("\n")}\n`);
    this.field.setAttribute("aria-invalid", "true");
    // The caret waits there. Focus would bring up a phone's keyboard, over the reason.
    const end = lines.slice(0, number).join("\n").length;
    this.field.setSelectionRange(end, end);
    this.align();
    this.field.scrollTop =
      bad.offsetTop - Math.max(0, this.field.clientHeight - bad.offsetHeight) / 2;
    this.align();
  }

  unmark() {
    this.marks.replaceChildren();
    this.field.removeAttribute("aria-invalid");
  }

  align() {
    // The field may have a scroll bar, and a width that is not a whole number of pixels.
    const frame = this.field.offsetWidth - this.field.clientWidth;
    this.marks.style.width = `${this.field.getBoundingClientRect().width - frame}px`;
    this.marks.scrollTop = this.field.scrollTop;
  }
}

/**
 * @param {ArrayBuffer} bytes
 * @param {string} encoding as Python names it
 */
function decode(bytes, encoding) {
  if (!encoding.startsWith("utf-32")) {
    // As a stream, so that half a character at the end is left out.
    return new TextDecoder(encoding.replace("-16-", "-16")).decode(bytes, { stream: true });
  }
  // Browsers have no decoder for it.
  const view = new DataView(bytes);
  const characters = Array.from({ length: Math.floor(bytes.byteLength / 4) }, (_, index) =>
    String.fromCodePoint(Math.min(view.getUint32(4 * index, encoding.endsWith("le")), 0x10ffff)),
  );
  return characters.join("").replace(/^\ufeff/, "");
}
