// Starts sw.js, which keeps the site for offline use and, on a host that sends no such headers, makes
// the page cross-origin isolated so that it can have threads. `isolationSettled` resolves when no
// reload is coming, so that the page does not fetch one engine build and then the other.
{
  const PATIENCE_MS = 3000;
  const QUIET_MS = 600;
  /** After this long the page is no longer just opening, and the engine starts whatever is pending. */
  const OPENING_MS = 15_000;

  const delay = (/** @type {number} */ ms) => new Promise((resolve) => setTimeout(resolve, ms));
  const quiet = () =>
    new Promise((resolve) => {
      let timer = setTimeout(resolve, QUIET_MS);
      new PerformanceObserver(() => {
        clearTimeout(timer);
        timer = setTimeout(resolve, QUIET_MS);
      }).observe({ type: 'resource' });
    });

  // A page that has been touched is never reloaded. It goes on with its own version, or with one thread.
  let isInUse = false;
  const use = new Promise((resolve) => {
    for (const type of ['pointerdown', 'keydown', 'click', 'input']) addEventListener(type, resolve, { capture: true, once: true });
  }).then(() => (isInUse = true));
  const reloadIfUnused = async () => isInUse || new Promise(() => location.reload());

  const settle = async () => {
    const workers = navigator.serviceWorker;
    const wasControlled = Boolean(workers.controller);
    // A first visit that gives up downloads one engine now and the other next time, so it waits longer.
    const pause = delay(wasControlled ? PATIENCE_MS : 2 * PATIENCE_MS);
    const takeover = new Promise((resolve) => workers.addEventListener('controllerchange', resolve));
    const started = new Promise((resolve) => addEventListener('TrunkApplicationStarted', resolve));

    const registration = await Promise.race([workers.register('sw.js'), pause.then(() => undefined)]);
    if (wasControlled) {
      // An update takes over when a page that is just opening asks it to.
      let hasAsked = false;
      takeover.then(() => (hasAsked || performance.now() < OPENING_MS) && reloadIfUnused());
      const waiting = (await workers.getRegistration())?.waiting;
      // In Chromium, a request that wakes the old worker as it stops stalls the takeover.
      if (waiting) await Promise.race([Promise.race([started, pause]).then(quiet), use]);
      if (waiting && !isInUse) {
        hasAsked = true;
        waiting.postMessage({ type: 'activate' });
        await Promise.race([delay(PATIENCE_MS), use]);
      }
    } else if (registration) {
      if (registration.active?.state !== 'activated') await Promise.race([takeover, pause]);
      const isServed = workers.controller ?? registration.active;
      // A timestamp, not a flag: a hard reload bypasses the worker and has to be followed by another.
      if (!crossOriginIsolated && isServed && Date.now() - Number(sessionStorage.isolatedAt ?? 0) > 5000) {
        sessionStorage.isolatedAt = Date.now();
        await reloadIfUnused();
      }
    }
    const engine = crossOriginIsolated && typeof SharedArrayBuffer === 'function' ? 'mt' : 'st';
    const version = document.querySelector('meta[name=build]')?.getAttribute('content');
    workers.ready.then(({ active }) => active?.postMessage({ type: 'keep', engine, version }));
  };
  Object.assign(window, { isolationSettled: Promise.race([settle().catch(() => {}), delay(OPENING_MS)]) });
}
