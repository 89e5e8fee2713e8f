// Serves one version of the site, from its cache where it can, with the headers that allow threads.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/**
 * scripts/stamp-site.mjs fills this in, with each file's SHA-256.
 * @type {{version: string, files: Record<string, string>}}
 */
const SITE = { version: 'unstamped', files: {} };
const PAGE = 'index.html';
const ENGINES = ['mt', 'st'];
/** These are kept once they have been asked for, and from then on with every update. */
const ON_DEMAND = /^book\/(explorer|puzzles)\//;
const { scope } = worker.registration;
const CACHE_PREFIX = `whiteout ${scope} `;
const CACHE = CACHE_PREFIX + SITE.version;

/** @type {Map<string, Promise<Response>>} */
const downloads = new Map();

/**
 * The page is known by its stamp, since some hosts add to it.
 * @param {string} file
 * @param {Response} response
 * @returns {Promise<boolean>}
 */
async function isOfThisVersion(file, response) {
  if (file === PAGE) return (await response.text()).includes(SITE.version);
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', await response.arrayBuffer()));
  return btoa(String.fromCharCode(...digest)) === SITE.files[file];
}

/** @returns {Response} */
function updating() {
  return new Response('Whiteout is being updated. This page will try again shortly.', { status: 503, headers: { Refresh: '3' } });
}

/**
 * @param {string} file
 * @param {Response} response
 * @returns {Promise<boolean>} whether the file is of this version
 */
async function admit(file, response) {
  if (!(await isOfThisVersion(file, response.clone()))) return false;
  // With a full disk the site still works, though not offline.
  await caches.open(CACHE).then((cache) => cache.put(scope + file, response)).catch(() => {});
  return true;
}

/**
 * @param {string} file
 * @returns {Promise<Response>}
 */
async function download(file) {
  // The address without the page's name, because hosts redirect to it.
  const fetched = await fetch(file === PAGE ? scope : scope + file, { cache: 'no-cache' });
  if (!fetched.ok || !fetched.body) return fetched;
  const admitted = admit(file, fetched.clone()).catch(() => false);
  if (!file.endsWith('engine_bg.wasm')) return (await admitted) ? fetched : updating();
  // The engine is passed on as it arrives, so that its progress can be shown. A wrong one never ends well.
  const guard = new TransformStream({
    async flush() {
      if (!(await admitted)) throw new Error(`${file} is of another version`);
    },
  });
  return new Response(fetched.body.pipeThrough(guard), { headers: fetched.headers });
}

/**
 * @param {string} file
 * @param {string} cacheName
 * @returns {Promise<Response | undefined>}
 */
function cached(file, cacheName) {
  return caches.match(scope + file, { cacheName, ignoreVary: true }).catch(() => undefined);
}

/**
 * @param {string} file
 * @returns {Promise<Response>}
 */
async function obtain(file) {
  const kept = await cached(file, CACHE);
  if (kept) return kept;
  let running = downloads.get(file);
  if (!running) {
    downloads.set(file, (running = download(file)));
    const forget = () => downloads.delete(file);
    running.then((response) => response.clone().arrayBuffer()).then(forget, forget);
  }
  return (await running).clone();
}

/**
 * A page that outlives an update goes on with the files of its own version.
 * @param {Request} request
 * @param {string} file
 * @returns {Promise<Response>}
 */
async function serve(request, file) {
  const version = file === PAGE ? null : new URL(request.url).searchParams.get('v');
  if (!version || version === SITE.version) return Object.hasOwn(SITE.files, file) ? obtain(file) : fetch(request);
  if (!(await caches.has(CACHE_PREFIX + version))) return fetch(request);
  return (await cached(file, CACHE_PREFIX + version)) ?? updating();
}

/**
 * Caches the site with these engine builds, and fails if any file cannot be had.
 * @param {string[]} engines
 * @returns {Promise<void>}
 */
async function keep(engines) {
  const isUnused = (/** @type {string} */ file) => ENGINES.some((name) => !engines.includes(name) && file.startsWith(`engine/${name}/`));
  for (const file of Object.keys(SITE.files).filter((file) => !isUnused(file))) {
    if (ON_DEMAND.test(file) && !(await caches.match(scope + file, { ignoreVary: true }))) continue;
    const response = await obtain(file);
    if (!response.ok) throw new Error(`${file} is missing, or of another version`);
    await response.arrayBuffer();
  }
}

/** An update waits until it is whole. With no whole version to protect, there is no reason to wait. */
async function install() {
  const has = (/** @type {string} */ file) => caches.match(scope + file, { ignoreVary: true });
  const kept = await Promise.all(ENGINES.map((engine) => has(`engine/${engine}/engine_bg.wasm`)));
  const engines = ENGINES.filter((_, index) => kept[index]);
  return engines.length > 0 && (await has(PAGE)) ? keep(engines) : worker.skipWaiting();
}

/** @returns {Promise<boolean>} */
async function isAlone() {
  const pages = await worker.clients.matchAll({ includeUncontrolled: true });
  return pages.filter((page) => page.url.startsWith(scope)).length <= 1;
}

/**
 * Other versions are deleted only when no page can still need them, and no update is on its way.
 * @param {{engine: string, version: string}} page what the page that has just opened uses
 */
async function welcome({ engine, version }) {
  const stale = (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX) && name !== CACHE);
  if (version === SITE.version && (await isAlone()) && !worker.registration.installing && !worker.registration.waiting) {
    await Promise.all(stale.map((name) => caches.delete(name)));
  }
  await keep([engine]);
}

async function activateIfAlone() {
  if (await isAlone()) worker.skipWaiting();
}

/**
 * @param {Response} response
 * @returns {Response}
 */
function isolated(response) {
  if (response.status === 0) return response;
  const headers = new Headers(response.headers);
  headers.set('Cross-Origin-Opener-Policy', 'same-origin');
  headers.set('Cross-Origin-Embedder-Policy', 'require-corp');
  return new Response(response.body, { status: response.status, statusText: response.statusText, headers });
}

worker.addEventListener('install', (event) => event.waitUntil(install()));
worker.addEventListener('activate', (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener('message', (event) => {
  // What cannot be kept now is tried again on the next visit.
  event.waitUntil(event.data.type === 'keep' ? welcome(event.data).catch(() => {}) : activateIfAlone());
});
worker.addEventListener('fetch', (event) => {
  const address = event.request.url.split(/[?#]/)[0];
  if (!address.startsWith(scope)) return;
  event.respondWith(serve(event.request, address.slice(scope.length) || PAGE).then(isolated));
});
