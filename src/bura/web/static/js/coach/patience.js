// Asking the coach, who may be busy.

import { Refusal } from "../api.js";

const WAITS_MS = /** @type {Record<string, number>} */ ({ coach_busy: 2500, rate_limited: 15_000 });

/**
 * Ask until there is room in the queue, saying so meanwhile.
 * @template T
 * @param {() => Promise<T>} ask
 * @param {(message: string) => void} say
 * @returns {Promise<T>}
 */
export async function patiently(ask, say) {
  for (;;) {
    try {
      return await ask();
    } catch (error) {
      if (!(error instanceof Refusal && error.code in WAITS_MS)) throw error;
      say(error.message);
      const wait = WAITS_MS[error.code] * (1 + Math.random());
      await new Promise((resolve) => setTimeout(resolve, wait));
    }
  }
}
