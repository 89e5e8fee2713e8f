// Starts sw.js, which keeps the site for offline use and, on a host that sends no such headers, makes
// the page cross-origin isolated so that it can have threads. `isolationSettled` resolves when no
// reload is coming, so that the page does not fetch one engine build and then the other.
Object.assign(window, {
  isolationSettled: (async () => {
    const PATIENCE_MS = 3000;
    const QUIET_MS = 600;
    const workers = navigator.serviceWorker;
    const wasControlled = Boolean(workers.controller);
    const pause = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
    const takeover = new Promise((resolve) => workers.addEventListener('controllerchange', resolve));
    const started = new Promise((resolve) => addEventListener('TrunkApplicationStarted', resolve));
    const quiet = () =>
      new Promise((resolve) => {
        let timer = setTimeout(resolve, QUIET_MS);
        new PerformanceObserver(() => {
          clearTimeout(timer);
          timer = setTimeout(resolve, QUIET_MS);
        }).observe({ type: 'resource' });
      });
    const reload = () => new Promise(() => location.reload());

    const registration = await Promise.race([workers.register('sw.js'), pause.then(() => undefined)]);
    if (wasControlled) {
      // An update takes over only when a page that is just opening asks it to, never in a game.
      takeover.then(reload);
      const waiting = (await workers.getRegistration())?.waiting;
      if (waiting) {
        // In Chromium, a request that wakes the old worker as it stops stalls the takeover.
        await Promise.race([started, pause]).then(quiet);
        waiting.postMessage({ type: 'activate' });
        await new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
      }
    } else if (registration) {
      if (!registration.active) await Promise.race([takeover, pause]);
      // A timestamp, not a flag: a hard reload bypasses the worker and has to be followed by another.
      if (!crossOriginIsolated && registration.active && Date.now() - Number(sessionStorage.isolatedAt ?? 0) > 5000) {
        sessionStorage.isolatedAt = Date.now();
        await reload();
      }
    }
    workers.ready.then(({ active }) => active?.postMessage({ type: 'keep', engine: crossOriginIsolated ? 'mt' : 'st' }));
  })().catch(() => {}),
});
