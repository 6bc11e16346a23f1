// Following a game, the lobby or the inbox over a socket, through sleep, lost networks and restarts.

import { get, messageOf, retryDelay, showConnection } from "./api.js";
import { redraw } from "./session.js";

const PING_EVERY_MS = 8_000; // with the wait for a pong, well inside one move's time
const CONNECT_WITHIN_MS = 15_000;
const PONG_WITHIN_MS = 4_000;

/**
 * @typedef {object} Options
 * @property {() => boolean} [matters] whether losing the connection is worth a word just now
 * @property {() => Record<string, string>} [query] asked for afresh at each connection
 * @property {(isUp: boolean) => void} [onConnection] up at its first message, and down at its end
 */

/**
 * Every connection begins by catching up, so nothing is missed between two of them.
 * @param {string} path
 * @param {(message: any) => void} onMessage
 * @param {AbortSignal} signal
 * @param {Options} options
 */
export function follow(path, onMessage, signal, options = {}) {
  const { matters = () => true, query = () => ({}), onConnection = () => {} } = options;
  /** @type {WebSocket | null} */
  let socket = null;
  let failures = 0;
  let timer = 0;
  let wasKnown = false;

  /**
   * @param {() => void} next
   * @param {number} delay
   */
  const after = (next, delay) => {
    clearTimeout(timer);
    timer = setTimeout(next, delay);
  };

  const hangUp = () => {
    clearTimeout(timer);
    if (!socket) return;
    const old = socket;
    socket = old.onmessage = old.onclose = null;
    // Closing a socket that is still connecting is reported as an error.
    if (old.readyState === WebSocket.CONNECTING) old.onopen = () => old.close();
    else old.close();
    onConnection(false);
  };

  const giveUp = () => {
    hangUp();
    if (failures && matters()) showConnection(true);
    after(connect, retryDelay(failures++));
  };

  // A new page will say why. But if no socket ever carries the cookie, it would reload for ever.
  const noteSignedOut = () => {
    if (wasKnown) redraw();
    else get("/me").catch(messageOf);
  };

  const connect = () => {
    const scheme = location.protocol === "https:" ? "wss" : "ws";
    const search = new URLSearchParams({ ...query(), lang: document.documentElement.lang });
    socket = new WebSocket(`${scheme}://${location.host}/api/v1${path}/live?${search}`);
    socket.onclose = giveUp;
    let isUp = false;
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.type !== "error" && !isUp) {
        if (failures) showConnection(false);
        failures = 0;
        isUp = true;
        onConnection(true);
      }
      after(ping, PING_EVERY_MS);
      if (message.code === "not_signed_in") return noteSignedOut();
      wasKnown = true;
      onMessage(message);
    };
    after(giveUp, CONNECT_WITHIN_MS);
  };

  /**
   * @param {object} message
   * @returns {boolean} whether it has left. It may still be lost.
   */
  const send = (message) => {
    if (socket?.readyState !== WebSocket.OPEN) return false;
    socket.send(JSON.stringify(message));
    return true;
  };

  // A phone that slept may hold a socket that looks open and is dead. Only asking tells.
  const ping = () => {
    if (!socket) connect();
    else if (send({ type: "ping" })) after(giveUp, PONG_WITHIN_MS);
  };

  addEventListener("online", ping, { signal });
  document.addEventListener("visibilitychange", () => document.hidden || ping(), { signal });
  // A page that is kept for the Back button must not pass for the player being there.
  addEventListener("pagehide", hangUp, { signal });
  addEventListener("pageshow", ({ persisted }) => persisted && ping(), { signal });
  signal.addEventListener("abort", () => {
    hangUp();
    if (failures) showConnection(false);
  });
  connect();
  return {
    send,
    /** Drop this connection, and make another. */
    reconnect: () => void (socket && giveUp()),
  };
}
