// Telling the site this device's time zone, so that the daily puzzle turns at the player's midnight.

const COOKIE_LIFE_SECONDS = 400 * 24 * 60 * 60;

/** In minutes east of UTC. It is also left in a cookie, for the pages that the site draws. */
export function tellUtcOffset() {
  const minutes = -new Date().getTimezoneOffset();
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS and a newer browser
  document.cookie = `bura_utc_offset=${minutes}; path=/; max-age=${COOKIE_LIFE_SECONDS}; samesite=lax`;
  return minutes;
}
