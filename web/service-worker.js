// Keeps one whole version of the site, for visits that have no connection.
//
// A visit takes its page from the network if that answers, so it is never out of date, and takes
// its other files from wherever its page came from, so that two versions do not mix. The copy also
// stands in for any file that the network fails to deliver. Scenes are in IndexedDB, which this
// leaves alone.

const worker = /** @type {ServiceWorkerGlobalScope & typeof globalThis} */ (self);

/**
 * Each file's SHA-256, which scripts/list-site-files fills in. So a new version of any file is a
 * new version of this one, and the browser installs it.
 *
 * @type {Record<string, string>}
 */
const FILES = {};
const PAGE = "index.html";
/** After this long without an answer, the network counts as down. */
const PATIENCE_MS = 4000;

const FOLDER = worker.registration.scope;
/** Other copies of the site on this origin have caches too. */
const PREFIX = `vivarium ${FOLDER} `;
const CACHE =
  PREFIX +
  Object.values(FILES)
    .map((sum) => sum.slice(0, 6))
    .join("");

/** The ids of the pages that came from the cache. */
const offlinePages = new Set();

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOldVersions()));
worker.addEventListener("fetch", (event) => {
  const address = new URL(event.request.url);
  const name = (address.origin + address.pathname).replace(FOLDER, "") || PAGE;
  if (event.request.method !== "GET" || !Object.hasOwn(FILES, name) || isPlayer(address)) return;
  event.respondWith(name === PAGE ? answerPage(event) : answerFile(event, name));
});

async function install() {
  await fillCache();
  await worker.skipWaiting();
}

/** Any page of this origin can clear the cache, and so can the browser. */
async function refillCache() {
  const kept = await Promise.all(Object.keys(FILES).map(cached));
  if (kept.includes(undefined)) await fillCache();
}

/** It fails, and stores nothing, unless every file is of this version. */
async function fillCache() {
  const download = async (/** @type {string} */ name) => {
    // Some hosts add to a page, so its checksum may differ.
    const response = await (name === PAGE
      ? fetch(FOLDER, { cache: "no-cache" })
      : fetch(name, { cache: "no-cache", integrity: `sha256-${FILES[name]}` }));
    if (!response.ok || (name === PAGE && !(await startsThisVersion(response.clone())))) {
      throw new Error(`${name} is not of this version`);
    }
    return { name, response };
  };
  const files = await Promise.all(Object.keys(FILES).map(download));
  const cache = await caches.open(CACHE);
  await Promise.all(files.map(({ name, response }) => cache.put(name, response)));
}

async function startsThisVersion(/** @type {Response} */ page) {
  const text = await page.text();
  return Object.keys(FILES).every((name) => !isVersioned(name) || text.includes(name));
}

async function dropOldVersions() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
}

async function answerPage(/** @type {FetchEvent} */ event) {
  const fresh = fetch(event.request, { cache: "no-cache" });
  const answer = await inTime(fresh);
  const kept = answer && answer.status < 500 ? undefined : await cached(PAGE);
  if (kept) offlinePages.add(event.resultingClientId);
  else event.waitUntil(refillCache().catch(() => {}));
  return kept ?? fresh;
}

async function answerFile(/** @type {FetchEvent} */ event, /** @type {string} */ name) {
  const page = await worker.clients.get(event.clientId);
  if (page && isPlayer(new URL(page.url))) return fetch(event.request);
  const kept = await cached(name);
  if (kept && (offlinePages.has(event.clientId) || isVersioned(name))) return kept;
  const fresh = fetch(event.request, { cache: "no-cache" });
  return kept && !(await inTime(fresh))?.ok ? kept : fresh;
}

/** The answer, unless the request fails or takes too long. */
function inTime(/** @type {Promise<Response>} */ request) {
  /** @type {Promise<undefined>} */
  const tooLate = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  return Promise.race([request.catch(() => undefined), tooLate]);
}

function cached(/** @type {string} */ name) {
  return caches.match(name, { cacheName: CACHE }).catch(() => undefined);
}

/** Trunk puts a hash in the names of the game's own files, so those never change. */
function isVersioned(/** @type {string} */ name) {
  return /-[0-9a-f]{8,}[_.]|^[0-9a-f]{8,}-/.test(name);
}

/** An embedded player uses nothing that the visitor has stored. */
function isPlayer(/** @type {URL} */ address) {
  return address.searchParams.has("embed");
}
