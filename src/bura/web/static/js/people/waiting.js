// What there is to do while one's offer waits.

/** @param {import("../types.js").Game | null} _game the offer on show, or null once there is none */
export function showWaiting(_game) {}
