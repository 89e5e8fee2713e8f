// Runs the engine in a module Worker. docs/browser.md describes the messages.

/** @typedef {{type: 'start', stopFlag?: Int32Array, progress?: boolean} & import('./load.js').Wishes} Start */
/** @typedef {{type: 'ask', id: number, request: unknown, stopUrl?: string}} Ask */
/** @typedef {{type: 'run', id: number, lines: string[], stopUrl?: string}} Run */

/** scripts/stamp-site.mjs fills this in. */
const VERSION = 'unstamped';
/** Each look at a stop URL costs several milliseconds of search. */
const URL_POLL_MS = 150;
const HEARTBEAT_MS = 1000;
/** Compiling and starting the threads take longer than this only if they hang. */
const STARTING_HEARTBEATS = 20;

/** @type {Promise<Engine> | undefined} */
let loading;
/** @type {Int32Array | undefined} */
let stopFlag;
let readsBlobs = false;

/**
 * A busy worker receives no messages, so without shared memory the page revokes a blob URL.
 * @param {string} url
 * @returns {boolean}
 */
function isRevoked(url) {
  const request = new XMLHttpRequest();
  try {
    request.open('GET', url, false);
    request.send();
    return request.status !== 200;
  } catch {
    return true;
  }
}

/**
 * Where a live blob cannot be read, as under some content policies, every search would seem stopped.
 * @returns {boolean}
 */
function canReadBlobs() {
  const url = URL.createObjectURL(new Blob(['x'], { type: 'text/plain' }));
  const isReadable = !isRevoked(url);
  URL.revokeObjectURL(url);
  return isReadable;
}

/**
 * @param {{id: number, stopUrl?: string}} request
 * @returns {EngineHost}
 */
function hostFor({ id, stopUrl }) {
  let lastPoll = performance.now();
  let lastHeartbeat = lastPoll;
  let wasRevoked = false;
  return {
    now: () => performance.now(),
    isStopped() {
      const now = performance.now();
      if (now - lastHeartbeat > HEARTBEAT_MS) {
        lastHeartbeat = now;
        self.postMessage({ type: 'alive', id });
      }
      if (stopFlag) return Atomics.load(stopFlag, 0) >= id;
      if (stopUrl && readsBlobs && !wasRevoked && now - lastPoll >= URL_POLL_MS) {
        wasRevoked = isRevoked(stopUrl);
        lastPoll = performance.now();
      }
      return wasRevoked;
    },
    sendLine: (line) => self.postMessage({ type: 'line', id, line }),
    sendUpdate: (update) => self.postMessage({ type: 'update', id, update }),
  };
}

/**
 * @param {Start} order
 * @returns {Promise<Engine>}
 */
async function start(order) {
  const wanted = new URLSearchParams(self.location.search).get('v');
  if (wanted && wanted !== VERSION) throw new Error('the site has been updated since this page was opened');
  /** @type {typeof import('./load.js')} */
  const { load } = await import(`./load.js${self.location.search}`);
  let heartbeatsLeft = 0;
  const heartbeat = setInterval(() => heartbeatsLeft-- > 0 && self.postMessage({ type: 'alive' }), HEARTBEAT_MS);
  const { engine, threads, build } = await load(order, (loaded, total) => {
    if (!order.progress) return;
    heartbeatsLeft = loaded === total ? STARTING_HEARTBEATS : 0;
    self.postMessage({ type: 'progress', loaded, total });
  }).finally(() => clearInterval(heartbeat));
  readsBlobs = !stopFlag && canReadBlobs();
  engine.warmUp({ ...hostFor({ id: 0 }), isStopped: () => false });
  self.postMessage({ type: 'ready', threads, build });
  return engine;
}

/** @param {MessageEvent<Start | Ask | Run>} event */
self.onmessage = async ({ data }) => {
  try {
    if (data.type === 'start') {
      stopFlag = data.stopFlag;
      await (loading ??= start(data));
    } else if ((data.type === 'ask' || data.type === 'run') && loading) {
      const engine = await loading;
      if (data.type === 'ask') engine.ask(data.request, hostFor(data));
      else engine.runLines(data.lines, hostFor(data));
      self.postMessage({ type: 'done', id: data.id });
    } else {
      throw new Error('expected a "start" message, then "ask" or "run" messages');
    }
  } catch (error) {
    self.postMessage({ type: 'error', message: error instanceof Error ? error.message : String(error) });
  }
};
