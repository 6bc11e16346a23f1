// Keeping the page's address a link to what it shows.

/**
 * @param {Record<string, string | null>} values for the query; null takes one out
 * @param {string} path
 */
export function setInAddress(values, path = location.pathname) {
  const query = new URLSearchParams(location.search);
  for (const [name, value] of Object.entries(values)) {
    if (value === null) query.delete(name);
    else query.set(name, value);
  }
  history.replaceState(null, "", `${query}` ? `${path}?${query}` : path);
  // Changing language must not lose the place either.
  for (const link of document.querySelectorAll("a[hreflang]")) {
    query.set("lang", link.getAttribute("hreflang") ?? "");
    link.setAttribute("href", `?${query}`);
  }
}
