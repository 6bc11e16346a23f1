// Keeping the page's address a link to what it shows.

// Safari throws at more than 100 changes in 30 seconds. A leaky bucket lets 95 through, and each at
// once unless the reader holds a key or drags the slider: a reload reads the address as it stands.
const BUCKET_SIZE = 20;
const LEAK_MS = 400;

let level = 0;
/** @type {string | null} the newest address, while the bucket is too full for it */
let waiting = null;

/**
 * @param {Record<string, string | null>} values for the query; null takes one out
 * @param {string} [path]
 * @returns {URL} the new address, which the browser may show only a moment later
 */
export function setInAddress(values, path) {
  const address = new URL(waiting ?? location.href);
  address.pathname = path ?? address.pathname;
  address.hash = "";
  for (const [name, value] of Object.entries(values)) {
    if (value === null) address.searchParams.delete(name);
    else address.searchParams.set(name, value);
  }
  waiting = address.href;
  write();
  // Changing language must not lose the place either.
  const query = new URLSearchParams(address.search);
  for (const link of document.querySelectorAll("a[hreflang]")) {
    query.set("lang", link.getAttribute("hreflang") ?? "");
    link.setAttribute("href", `?${query}`);
  }
  return address;
}

function write() {
  if (waiting === null || level === BUCKET_SIZE) return;
  history.replaceState(null, "", waiting);
  waiting = null;
  level += 1;
  if (level === 1) setTimeout(leak, LEAK_MS);
}

function leak() {
  level -= 1;
  if (level > 0) setTimeout(leak, LEAK_MS);
  write();
}
