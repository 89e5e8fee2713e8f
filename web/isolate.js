// Threads need a cross-origin isolated page. On a host that sends no such headers, sw.js adds them,
// which takes one reload. `isolationSettled` resolves when no reload is coming, so that the page
// does not fetch one engine build and then the other.
Object.assign(window, {
  isolationSettled: (async () => {
    const workers = navigator.serviceWorker;
    // A timestamp, not a flag: a hard reload bypasses the worker and has to be followed by another.
    if (crossOriginIsolated || !workers || workers.controller || Date.now() - Number(sessionStorage.isolatedAt ?? 0) < 5000) return;
    const ready = workers.register('sw.js').then(() => workers.ready);
    const timeout = new Promise((resolve) => setTimeout(resolve, 3000));
    if (!(await Promise.race([ready, timeout]))) return;
    sessionStorage.isolatedAt = Date.now();
    location.reload();
    await new Promise(() => {});
  })().catch(() => {}),
});
