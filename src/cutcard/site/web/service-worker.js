// Serves one build whole. scripts/build-site puts BUILD above this, with its page and its files.
//
// Every file but the page has its content's hash in its name, so two builds cannot mix.

const HOME = new URL(registration.scope);
const files = new Set(BUILD.files.map((name) => new URL(name, HOME).href));
const openCache = () => caches.open(`cutcard ${HOME.pathname}`);

async function fetchMissing() {
  const cache = await openCache();
  const kept = new Set((await cache.keys()).map(({ url }) => url.split("?")[0]));
  await Promise.all([...files].filter((url) => !kept.has(url)).map((url) => cache.add(url)));
}

async function dropOtherBuilds() {
  const cache = await openCache();
  const others = (await cache.keys()).filter(({ url }) => !files.has(url.split("?")[0]));
  if (!registration.installing) await Promise.all(others.map((request) => cache.delete(request)));
}

async function fromCache(request) {
  return (await (await openCache()).match(request, { ignoreVary: true })) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(fetchMissing()));
addEventListener("message", () => skipWaiting());
addEventListener("activate", (event) =>
  event.waitUntil(dropOtherBuilds().then(() => clients.claim())),
);
addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  if (origin !== HOME.origin) return;
  if ([HOME.pathname, `${HOME.pathname}index.html`].includes(pathname)) {
    const headers = { "Content-Type": "text/html; charset=utf-8" };
    event.respondWith(new Response(BUILD.page, { headers }));
  } else if (files.has(origin + pathname)) event.respondWith(fromCache(event.request));
});
