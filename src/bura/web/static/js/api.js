// Requests to the site. One that gets no answer is sent again, under the same key.

import { find } from "./dom.js";
import { _ } from "./language.js";

const PATIENCE_MS = 10_000;
const BRIEFLY_MS = 5_000;
const LONGEST_WAIT_MS = 5_000;

export class Refusal extends Error {
  /** @param {{code: string, message: string}} body */
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

/** @param {string} path */
export const get = (path) => send(path, {});

/**
 * @param {string} path
 * @param {object} body
 */
export function post(path, body = {}) {
  const headers = { "Content-Type": "application/json", "Idempotency-Key": randomHex(16) };
  return send(path, { method: "POST", headers, body: JSON.stringify(body) });
}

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

/** @param {boolean} isLost */
export function showConnection(isLost) {
  find("#connection").textContent = isLost ? _("The connection is lost. Trying again…") : "";
}

/** @param {string} message a refusal that has no form to be shown in */
export function showBriefly(message) {
  const toast = find("#connection");
  toast.textContent = message;
  setTimeout(() => toast.textContent === message && toast.replaceChildren(), BRIEFLY_MS);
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
 * @returns {Promise<any>}
 */
async function send(path, request) {
  for (let failures = 0; ; failures += 1) {
    const answer = await attempt(path, request);
    if (failures || !answer) showConnection(!answer);
    if (answer?.ok) return answer.body;
    if (answer) throw new Refusal(answer.body);
    await new Promise((resolve) => setTimeout(resolve, retryDelay(failures)));
  }
}

/**
 * @param {string} path
 * @param {RequestInit} request
 */
async function attempt(path, request) {
  try {
    // The page's own language, since another tab may have chosen a different one since.
    const address = new URL(`/api/v1${path}`, location.href);
    address.searchParams.set("lang", document.documentElement.lang);
    const response = await fetch(address, { ...request, signal: AbortSignal.timeout(PATIENCE_MS) });
    return response.status < 500 ? { ok: response.ok, body: await response.json() } : null;
  } catch {
    return null;
  }
}
