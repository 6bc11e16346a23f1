// What a finished game between people did to the ratings.

/** @param {import("../types.js").Game | null} _game null takes it away */
export function showRatingChange(_game) {}
