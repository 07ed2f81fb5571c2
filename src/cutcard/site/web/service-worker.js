// Serves one build whole. scripts/build-site puts BUILD above this, with its page and its files.
//
// Every file but the page and the manifest has a hash of its content in its path, so two builds cannot mix.

const HOME = new URL(registration.scope);
const files = new Set(BUILD.files.map((name) => new URL(name, HOME).href));
const openCache = () => caches.open(`cutcard ${HOME.pathname}`);

async function fetchMissing(wanted) {
  const cache = await openCache();
  const kept = new Set((await cache.keys()).map(({ url }) => url.split("?")[0]));
  await Promise.all(wanted.filter((url) => !kept.has(url)).map((url) => cache.add(url)));
}

async function dropOtherBuilds() {
  const cache = await openCache();
  const others = (await cache.keys()).filter(({ url }) => !files.has(url.split("?")[0]));
  if (!registration.installing) await Promise.all(others.map((request) => cache.delete(request)));
}

async function fromCache(request) {
  return (await (await openCache()).match(request, { ignoreVary: true })) ?? fetch(request);
}

/** If the browser has cleared this build's files, the host may by now have only a newer one's. */
async function page(request) {
  const headers = { "Content-Type": "text/html; charset=utf-8" };
  const own = new Response(BUILD.page, { headers });
  const isKept = await (await openCache()).match([...files].at(-1), { ignoreVary: true });
  return isKept ? own : fetch(request).catch(() => own);
}

/** An id is read against the origin, so only here is it known how to tell two copies apart.
 * It equals the start address, which a browser takes for the id of a manifest that has none. */
const manifest = () => new Response(JSON.stringify({ ...BUILD.manifest, id: HOME.pathname }));

// A first visit is good for offline play as soon as it can deal. An update comes whole.
addEventListener("install", (event) => {
  const isNeeded = (url) => registration.active || !BUILD.later.some((name) => url.endsWith(name));
  event.waitUntil(fetchMissing([...files].filter(isNeeded)));
});
addEventListener("message", (event) =>
  event.waitUntil(event.data === "swap" ? skipWaiting() : fetchMissing([...files])),
);
addEventListener("activate", (event) =>
  event.waitUntil(dropOtherBuilds().then(() => clients.claim())),
);
addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  if (origin !== HOME.origin) return;
  if ([HOME.pathname, `${HOME.pathname}index.html`].includes(pathname)) {
    event.respondWith(page(event.request));
  } else if (pathname === `${HOME.pathname}manifest.json`) event.respondWith(manifest());
  else if (files.has(origin + pathname)) event.respondWith(fromCache(event.request));
});
