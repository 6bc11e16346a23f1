// Shows a plain page when the site cannot be reached. It keeps nothing else: a game, a balance or
// an answer of the API is only ever the site's own, fresh. Its address changes with each release
// and language, and that installs it again.
{
  const worker = /** @type {any} */ (self);
  const own = new URL(location.href);
  const CACHE = `bura ${own.pathname}${own.search}`;
  const PAGE = `/offline${own.search}`;
  const FILES = ["../css/offline.css", "../art/icon.svg"].map((file) => new URL(file, own).href);

  const keep = async () => {
    const cache = await caches.open(CACHE);
    // With no cookies, so that the page's language is not taken for the player's choice.
    await cache.addAll([PAGE, ...FILES].map((url) => new Request(url, { credentials: "omit" })));
    await worker.skipWaiting();
  };

  const takeOver = async () => {
    const old = (await caches.keys()).filter((name) => name.startsWith("bura ") && name !== CACHE);
    await Promise.all(old.map((name) => caches.delete(name)));
    await worker.clients.claim();
  };

  /** @type {(request: Request, kept: string) => Promise<Response>} */
  const fetchOr = (request, kept) =>
    fetch(request).catch(async () => (await caches.match(kept)) ?? Response.error());

  /** @param {any} event */
  const answer = (event) => {
    const { request } = event;
    const isPage =
      request.mode === "navigate" && !new URL(request.url).pathname.startsWith("/api/");
    if (isPage) event.respondWith(fetchOr(request, PAGE));
    else if (FILES.includes(request.url)) event.respondWith(fetchOr(request, request.url));
  };

  addEventListener("install", (/** @type {any} */ event) => event.waitUntil(keep()));
  addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(takeOver()));
  addEventListener("fetch", answer);
}
