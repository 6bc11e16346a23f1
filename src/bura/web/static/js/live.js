// Following a game or the lobby over a socket, through sleep, lost networks and restarts.

import { retryDelay, showConnection } from "./api.js";

const PING_EVERY_MS = 8_000; // with the wait for a pong, well inside one move's time
const CONNECT_WITHIN_MS = 15_000;
const PONG_WITHIN_MS = 4_000;

/**
 * Every connection begins with the whole state, so nothing is missed between two of them.
 * @param {string} path
 * @param {(message: any) => void} onMessage
 * @param {AbortSignal} signal
 * @returns {(message: object) => void} a way to send, for what may be lost
 */
export function follow(path, onMessage, signal) {
  /** @type {WebSocket | null} */
  let socket = null;
  let failures = 0;
  let timer = 0;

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
  };

  const giveUp = () => {
    hangUp();
    if (failures) showConnection(true);
    after(connect, retryDelay(failures++));
  };

  const connect = () => {
    const scheme = location.protocol === "https:" ? "wss" : "ws";
    socket = new WebSocket(`${scheme}://${location.host}/api/v1${path}/live`);
    socket.onclose = giveUp;
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.type !== "error" && failures) {
        failures = 0;
        showConnection(false);
      }
      // Signed out elsewhere, perhaps. Trying again cannot help, and a new page will say why.
      if (message.code === "not_signed_in") location.reload();
      after(ping, PING_EVERY_MS);
      onMessage(message);
    };
    after(giveUp, CONNECT_WITHIN_MS);
  };

  // A phone that slept may hold a socket that looks open and is dead. Only asking tells.
  const ping = () => {
    if (!socket) connect();
    else if (socket.readyState === WebSocket.OPEN) {
      socket.send('{"type":"ping"}');
      after(giveUp, PONG_WITHIN_MS);
    }
  };

  addEventListener("online", ping, { signal });
  document.addEventListener("visibilitychange", () => document.hidden || ping(), { signal });
  signal.addEventListener("abort", () => {
    hangUp();
    if (failures) showConnection(false);
  });
  connect();
  return (message) => {
    if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
  };
}
