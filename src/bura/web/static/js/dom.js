// Finding and making elements. Text only ever goes in as text.

const ART = new URL("../art/", import.meta.url).pathname;
const SVG = "http://www.w3.org/2000/svg";

/**
 * @param {string} selector
 * @param {ParentNode} within
 */
export function find(selector, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof HTMLElement)) throw new Error(`The page has no ${selector}`);
  return found;
}

/**
 * @param {string} selector
 * @param {ParentNode} within
 */
export function findAll(selector, within = document) {
  return /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
}

/** @param {string} selector */
export const findInput = (selector) => /** @type {HTMLInputElement} */ (find(selector));

/** @param {string} selector */
export const findForm = (selector) => /** @type {HTMLFormElement} */ (find(selector));

/** @param {string} selector */
export const findDialog = (selector) => /** @type {HTMLDialogElement} */ (find(selector));

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function element(tag, className = "", ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/**
 * A picture from one of the sprites, hidden from screen readers.
 * @param {string} address such as "cards.svg#As"
 * @param {string} className
 * @param {string} viewBox
 */
export function picture(address, className, viewBox) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("class", className);
  svg.setAttribute("viewBox", viewBox);
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(SVG, "use")).setAttribute("href", ART + address);
  return svg;
}

/** @param {string} name */
export const icon = (name) => picture(`icons.svg#${name}`, "icon", "0 0 24 24");

/**
 * Grey a button out but leave it focusable, so that it can still say why.
 * @param {HTMLElement} button
 * @param {boolean} isEnabled
 */
export function enable(button, isEnabled) {
  button.setAttribute("aria-disabled", String(!isEnabled));
}

/**
 * Check radio buttons from saved values, passing over any that are not offered.
 * @param {HTMLElement} within
 * @param {Record<string, string>} values
 */
export function checkRadios(within, values) {
  for (const radio of within.querySelectorAll("input")) {
    if (radio.type === "radio" && values[radio.name] === radio.value) radio.checked = true;
  }
}

/**
 * Replace only the children that differ. A tap is lost if its target goes before the finger lifts.
 * @param {HTMLElement} parent
 * @param {Node[]} children
 */
export function showChildren(parent, children) {
  const old = [...parent.childNodes];
  for (const [index, child] of children.entries()) {
    if (!old[index]) parent.append(child);
    else if (!old[index].isEqualNode(child)) old[index].replaceWith(child);
  }
  for (const gone of old.slice(children.length)) gone.remove();
}

/**
 * A list of links to games. Rows that stay keep their place and the focus.
 * @param {HTMLElement} list
 * @param {{id: string, parts: Node[]}[]} rows
 */
export function showRows(list, rows) {
  const shown = new Map(findAll("li", list).map((row) => [row.dataset.game, row]));
  for (const { id, parts } of rows) {
    const row = shown.get(id) ?? list.appendChild(element("li", "", element("a")));
    row.dataset.game = id;
    const link = find("a", row);
    link.setAttribute("href", `/games/${id}`);
    showChildren(link, parts);
    shown.delete(id);
  }
  for (const gone of shown.values()) gone.remove();
}

/**
 * Data that the server put in the page.
 * @param {string} id
 */
export const embedded = (id) => JSON.parse(find(`#${id}`).textContent ?? "");
