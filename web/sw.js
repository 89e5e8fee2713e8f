// Serves one version of the site, from its cache where it can, with the headers that allow threads.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/**
 * scripts/stamp-site.mjs fills this in, with each file's SHA-256.
 * @type {{version: string, files: Record<string, string>}}
 */
const SITE = { version: 'unstamped', files: {} };
const PAGE = 'index.html';
const ENGINES = ['mt', 'st'];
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

/**
 * @param {string} file
 * @returns {Promise<Response>}
 */
async function download(file) {
  // The address without the page's name, because hosts redirect to it.
  const fetched = await fetch(file === PAGE ? scope : scope + file, { cache: 'no-cache' });
  if (!fetched.ok) return fetched;
  if (!(await isOfThisVersion(file, fetched.clone()))) {
    return new Response('Whiteout is being updated. This page will try again shortly.', { status: 503, headers: { Refresh: '3' } });
  }
  // With a full disk the site still works, though not offline.
  await caches.open(CACHE).then((cache) => cache.put(scope + file, fetched.clone())).catch(() => {});
  return fetched;
}

/**
 * @param {string} file
 * @returns {Promise<Response>}
 */
async function obtain(file) {
  const cached = await caches.match(scope + file, { cacheName: CACHE, ignoreVary: true }).catch(() => undefined);
  if (cached) return cached;
  const running = downloads.get(file) ?? download(file).finally(() => downloads.delete(file));
  downloads.set(file, running);
  return (await running).clone();
}

/**
 * Caches the site with one engine build, and fails if any file cannot be had.
 * @param {string} engine
 * @returns {Promise<void>}
 */
async function keep(engine) {
  const isUnused = (/** @type {string} */ file) => ENGINES.some((name) => name !== engine && file.startsWith(`engine/${name}/`));
  for (const file of Object.keys(SITE.files).filter((file) => !isUnused(file))) {
    if (!(await obtain(file)).ok) throw new Error(`${file} is missing, or of another version`);
  }
}

/** An update waits until it is whole. With no whole version to protect, there is no reason to wait. */
async function install() {
  for (const engine of ENGINES) {
    const parts = await Promise.all([PAGE, `engine/${engine}/engine_bg.wasm`].map((file) => caches.match(scope + file, { ignoreVary: true })));
    if (parts.every(Boolean)) return keep(engine);
  }
  return worker.skipWaiting();
}

async function activate() {
  await worker.clients.claim();
  const stale = (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX) && name !== CACHE);
  await Promise.all(stale.map((name) => caches.delete(name)));
}

async function activateIfAlone() {
  const pages = await worker.clients.matchAll({ includeUncontrolled: true });
  if (pages.filter((page) => page.url.startsWith(scope)).length <= 1) worker.skipWaiting();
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
worker.addEventListener('activate', (event) => event.waitUntil(activate()));
worker.addEventListener('message', (event) => {
  // What cannot be kept now is tried again on the next visit.
  event.waitUntil(event.data.type === 'keep' ? keep(event.data.engine).catch(() => {}) : activateIfAlone());
});
worker.addEventListener('fetch', (event) => {
  const address = event.request.url.split(/[?#]/)[0];
  if (!address.startsWith(scope)) return;
  const file = address.slice(scope.length) || PAGE;
  event.respondWith((Object.hasOwn(SITE.files, file) ? obtain(file) : fetch(event.request)).then(isolated));
});
