// Shows a plain page when the site cannot be reached. It keeps nothing else: a game, a balance or
// an answer of the API is only ever the site's own, fresh. Its address changes with each release
// and language, and that installs it again.
//
// A request that comes as one worker hands over to the next can leave the next one waiting.
// So installing replaces what is kept, and any worker shows whatever was kept last.
{
  const worker = /** @type {any} */ (self);
  const own = new URL(location.href);
  const CACHE = `bura ${own.pathname}${own.search}`;
  const PAGE = "/offline";
  const FILES = ["/css/offline.css", "/art/icon.svg"];

  const keep = async () => {
    const urls = [PAGE + own.search, ...FILES.map((file) => new URL(`..${file}`, own))];
    const cache = await caches.open(CACHE);
    // With no cookies, so that the page's language is not taken for the player's choice.
    await cache.addAll(urls.map((url) => new Request(url, { credentials: "omit" })));
    const old = (await caches.keys()).filter((name) => name.startsWith("bura ") && name !== CACHE);
    await Promise.all(old.map((name) => caches.delete(name)));
    await worker.skipWaiting();
  };

  /** @type {(request: Request, kept: string) => Promise<Response>} */
  const fetchOr = (request, kept) =>
    fetch(request).catch(
      async () => (await caches.match(kept, { ignoreSearch: true })) ?? Response.error(),
    );

  /** @param {any} event */
  const answer = (event) => {
    const { request } = event;
    const { pathname } = new URL(request.url);
    const isPage = request.mode === "navigate" && !pathname.startsWith("/api/");
    const isKeptFile = FILES.some((file) => pathname.endsWith(file));
    if (isPage || isKeptFile) event.respondWith(fetchOr(request, isPage ? PAGE : request.url));
  };

  addEventListener("install", (/** @type {any} */ event) => event.waitUntil(keep()));
  addEventListener("activate", (/** @type {any} */ it) => it.waitUntil(worker.clients.claim()));
  addEventListener("fetch", answer);
}
