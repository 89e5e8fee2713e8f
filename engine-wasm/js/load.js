// Loads the best engine build that works here: with threads if it can, and otherwise with one.

/**
 * @typedef {object} Wishes
 * @property {number} threads
 * @property {'mt' | 'st'} [build] `st` leaves the threaded build untried
 * @property {number} [maxMegabytes] the most shared memory to ask for
 */
/** @typedef {{engine: Engine, threads: number, build: 'mt' | 'st'}} Loaded */
/** @typedef {(loaded: number, total: number) => void} OnProgress */

const PAGES_PER_MEGABYTE = 16;
/** The first is the limit that the threaded build is linked with. Below the last, one thread does better. */
const [MOST_MEGABYTES, LEAST_MEGABYTES] = [1024, 128];
const POOL_PATIENCE_MS = 6000;

/**
 * The query names the site's version, so every file must carry it.
 * @param {string} file
 * @returns {string}
 */
function address(file) {
  return new URL(file + self.location.search, import.meta.url).href;
}

/**
 * Phones refuse a large maximum, though little of it is ever used.
 * @param {number} initial in pages
 * @param {number} megabytes
 * @returns {WebAssembly.Memory}
 */
function sharedMemory(initial, megabytes) {
  try {
    return new WebAssembly.Memory({ initial, maximum: Math.floor(megabytes * PAGES_PER_MEGABYTE), shared: true });
  } catch (error) {
    if (megabytes / 2 < LEAST_MEGABYTES) throw error;
    return sharedMemory(initial, megabytes / 2);
  }
}

/**
 * @param {string} file
 * @param {number} total Content-Length would count compressed bytes
 * @param {OnProgress} onProgress
 * @returns {Promise<ArrayBuffer>}
 */
async function download(file, total, onProgress) {
  onProgress(0, total);
  const response = await fetch(address(file));
  if (!response.ok || !response.body) throw new Error(`${file} could not be fetched (status ${response.status})`);
  const reader = response.body.getReader();
  const chunks = [];
  let loaded = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    chunks.push(next.value);
    loaded += next.value.length;
    onProgress(loaded, total);
  }
  if (loaded !== total) throw new Error(`${file} is cut short, or of another version`);
  return new Blob(chunks).arrayBuffer();
}

/**
 * The pool does not listen for its workers' errors, and one that hangs says nothing at all.
 * @param {EngineModule} module
 * @param {number} threads
 * @returns {Promise<number>} the threads that there are
 */
function startPool(module, threads) {
  if (!(threads > 1) || !self.Worker) return Promise.resolve(1);
  return new Promise((resolve) => {
    self.Worker = class extends Worker {
      /** @param {ConstructorParameters<typeof Worker>} args */
      constructor(...args) {
        super(...args);
        this.addEventListener('error', (event) => {
          event.preventDefault();
          resolve(1);
        });
      }
    };
    setTimeout(resolve, POOL_PATIENCE_MS, 1);
    module.initThreadPool(threads - 1).then(() => resolve(threads), () => resolve(1));
  });
}

/**
 * @param {'mt' | 'st'} build
 * @param {Wishes} wishes
 * @param {OnProgress} onProgress
 * @returns {Promise<Loaded>}
 */
async function loadBuild(build, { threads: wanted, maxMegabytes = MOST_MEGABYTES }, onProgress) {
  /** @type {EngineModule} */
  const module = await import(address(`${build}/engine.js`));
  const memory = build === 'mt' ? sharedMemory(module.INITIAL_PAGES, Math.min(maxMegabytes, MOST_MEGABYTES)) : undefined;
  await module.default({ module_or_path: await download(`${build}/engine_bg.wasm`, module.WASM_BYTES, onProgress), memory });
  const threads = memory ? await startPool(module, wanted) : 1;
  return { engine: new module.Engine(threads), threads, build };
}

/**
 * @param {Wishes} wishes
 * @param {OnProgress} onProgress
 * @returns {Promise<Loaded>}
 */
export async function load(wishes, onProgress) {
  // WebKitGTK is isolated, but has no SharedArrayBuffer.
  if (wishes.build !== 'st' && self.crossOriginIsolated && typeof SharedArrayBuffer === 'function') {
    try {
      return await loadBuild('mt', wishes, onProgress);
    } catch (error) {
      console.warn('Whiteout goes on with one thread:', error);
    }
  }
  return loadBuild('st', wishes, onProgress);
}
