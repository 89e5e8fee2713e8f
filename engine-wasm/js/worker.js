// Runs the engine in a module Worker. docs/browser.md describes the messages.

/** @typedef {{type: 'start', threads: number, stopFlag?: Int32Array}} Start */
/** @typedef {{type: 'run', id: number, lines: string[], stopUrl?: string}} Run */

/** Each look at a stop URL costs several milliseconds of search. */
const URL_POLL_MS = 150;
const HEARTBEAT_MS = 1000;

/** @type {Promise<Engine> | undefined} */
let loading;
/** @type {Int32Array | undefined} */
let stopFlag;

/**
 * @param {number} threads
 * @returns {Promise<Engine>}
 */
async function load(threads) {
  const threaded = self.crossOriginIsolated;
  /** @type {EngineModule} */
  const module = await import(`./${threaded ? 'mt' : 'st'}/engine.js`);
  await module.default();
  if (threaded && threads > 1) await module.initThreadPool(threads - 1);
  const engine = new module.Engine();
  self.postMessage({ type: 'ready', threads: threaded ? threads : 1 });
  return engine;
}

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
 * @param {Run} request
 * @returns {EnginePort}
 */
function portFor({ id, lines, stopUrl }) {
  let openSearches = 0;
  let lastPoll = performance.now();
  let lastHeartbeat = lastPoll;

  /** @returns {boolean} */
  function isStopped() {
    const now = performance.now();
    if (now - lastHeartbeat > HEARTBEAT_MS) {
      lastHeartbeat = now;
      self.postMessage({ type: 'alive', id });
    }
    if (stopFlag) return Atomics.load(stopFlag, 0) >= id;
    if (!stopUrl || now - lastPoll < URL_POLL_MS) return false;
    lastPoll = now;
    return isRevoked(stopUrl);
  }

  return {
    now: () => performance.now(),
    receive(wait) {
      // A request's commands run one after the other, so none is handed over during a search.
      const line = openSearches === 0 ? lines.shift() : undefined;
      if (line !== undefined) {
        if (/^\s*go\b(?!\s+perft)/.test(line)) openSearches += 1;
        return line;
      }
      if (!wait) return isStopped() ? 'stop' : null;
      if (openSearches === 0) return undefined;
      while (!isStopped()) if (stopFlag) Atomics.wait(stopFlag, 0, Atomics.load(stopFlag, 0), 10);
      return 'stop';
    },
    send(line) {
      if (line.startsWith('bestmove')) openSearches = 0;
      self.postMessage({ type: 'line', id, line });
    },
    readFile() {
      throw new Error('a browser has no files');
    },
  };
}

/** @param {MessageEvent<Start | Run>} event */
self.onmessage = async ({ data }) => {
  try {
    if (data.type === 'start') {
      stopFlag = data.stopFlag;
      await (loading ??= load(data.threads));
    } else if (data.type === 'run' && loading) {
      (await loading).run(portFor(data));
      self.postMessage({ type: 'done', id: data.id });
    } else {
      throw new Error('expected a "start" message, then "run" messages');
    }
  } catch (error) {
    self.postMessage({ type: 'error', message: String(error) });
  }
};
