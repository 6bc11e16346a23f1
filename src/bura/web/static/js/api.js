// Requests to the site. One that gets no answer is sent again, under the same key.

import { find } from "./dom.js";
import { _ } from "./language.js";
import { playerId, redraw } from "./session.js";

const PATIENCE_MS = 10_000;
const BRIEFLY_MS = 5_000;
const LONGEST_WAIT_MS = 5_000;

/** The code of a request that the site never answered properly. It may have taken effect. */
export const UNANSWERED = "unanswered";

export class Refusal extends Error {
  /** @param {{code: string, message: string}} body */
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

/**
 * @param {unknown} error
 * @param {string} code
 */
export const isRefusal = (error, code) => error instanceof Refusal && error.code === code;

/** For what may queue behind a whole club's: a password's hash, or a review. */
export const SLOW = { patienceMs: 120_000 };

/**
 * @param {string} path
 * @param {{patienceMs?: number, until?: number}} options no try begins after `until`
 */
export const get = (path, { patienceMs = PATIENCE_MS, until = Infinity } = {}) =>
  send(path, {}, patienceMs, until);

/**
 * @param {string} path
 * @param {object} body
 * @param {{key?: string, patienceMs?: number, until?: number}} options no try begins after `until`
 */
export function post(
  path,
  body = {},
  { key = newKey(), patienceMs = PATIENCE_MS, until = Infinity } = {},
) {
  const headers = { "Content-Type": "application/json", "Idempotency-Key": key };
  return send(path, { method: "POST", headers, body: JSON.stringify(body) }, patienceMs, until);
}

export const newKey = () => randomHex(16);

/**
 * Unlike `crypto.subtle` and `randomUUID`, this is there on plain HTTP too.
 * @param {number} bytes
 */
export function randomHex(bytes) {
  const drawn = crypto.getRandomValues(new Uint8Array(bytes));
  return Array.from(drawn, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * The text of a refusal. Any other error is a fault of ours, and is thrown on.
 * @param {unknown} error
 */
export function messageOf(error) {
  if (error instanceof Refusal) return error.message;
  throw error;
}

let trouble = "";

/**
 * @param {boolean} isLost
 * @param {string} [cause] what the site said, if it was reached
 */
export function showConnection(isLost, cause = _("The connection is lost. Trying again…")) {
  const toast = find("#connection");
  if (isLost || toast.textContent === trouble) toast.textContent = isLost ? cause : "";
  trouble = isLost ? cause : "";
}

/** @param {string} message a refusal that has no form to be shown in */
export function showBriefly(message) {
  const toast = find("#connection");
  toast.textContent = message;
  setTimeout(() => toast.textContent === message && toast.replaceChildren(trouble), BRIEFLY_MS);
}

/**
 * How long to wait after some failures. It varies, so that not everyone returns at once.
 * @param {number} failures
 */
export function retryDelay(failures) {
  return Math.min(LONGEST_WAIT_MS, 250 * 2 ** failures) * (0.5 + Math.random() / 2);
}

/**
 * @param {string} path
 * @param {RequestInit} request
 * @param {number} patienceMs
 * @param {number} until a time of the device's own clock, which runs on while it sleeps
 * @returns {Promise<any>}
 */
async function send(path, request, patienceMs, until) {
  for (let failures = 0; ; failures += 1) {
    if (failures && Date.now() > until) {
      showConnection(false);
      throw noAnswer();
    }
    const { status, body } = await attempt(path, request, patienceMs);
    // A page in place of JSON is a network's own, such as a hotel's sign-in page.
    const isLost = status < 400 ? !body : status === 408 || status > 501;
    if (failures || isLost) showConnection(isLost, body?.code && body.message);
    if (!isLost && status < 400) return body;
    if (!isLost) throw refusalOf(status, body);
    await new Promise((resolve) => setTimeout(resolve, retryDelay(failures)));
  }
}

export function noAnswer() {
  const message = _("The site did not answer in time. Check your connection, and try again.");
  return new Refusal({ code: UNANSWERED, message });
}

/**
 * @param {number} status
 * @param {any} body
 */
function refusalOf(status, body) {
  if (body?.code === "not_signed_in" && playerId()) redraw();
  if (body?.code) return new Refusal(body);
  const message = _("The site could not do that (error {status}). Please try again.", { status });
  return new Refusal({ code: UNANSWERED, message });
}

/**
 * Only the network's own failures are caught, so that a fault of ours is never taken for one.
 * @param {string} path
 * @param {RequestInit} options
 * @param {number} patienceMs
 * @returns {Promise<{status: number, body: any}>} a status of 0 if no answer came
 */
async function attempt(path, options, patienceMs) {
  // The page's own language, since another tab may have chosen a different one since.
  const address = new URL(`/api/v1${path}`, location.href);
  address.searchParams.set("lang", document.documentElement.lang);
  const patience = new AbortController();
  const request = new Request(address, { ...options, signal: patience.signal });
  const timer = setTimeout(() => patience.abort(), patienceMs);
  const response = await fetch(request).catch(() => null);
  const body = await response?.json().catch(() => null);
  clearTimeout(timer);
  return { status: response?.status ?? 0, body };
}
