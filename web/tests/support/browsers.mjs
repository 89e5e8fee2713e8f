// Chromium, Firefox and WebKit behind the few calls that all of their drivers have.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { launch } from 'puppeteer-core';

const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 120_000);

/** Calls `probe` until it returns something. It may throw meanwhile, as when a page is reloading. */
export async function until(probe, what) {
  let failure;
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await sleep(250)) {
    const result = await probe().catch((error) => void (failure = error));
    if (result) return result;
  }
  throw new Error(`waited in vain for ${what}`, { cause: failure });
}

/** Puppeteer, because Playwright needs its own patched Firefox. */
async function drive(options) {
  const browser = await launch({ ...options, timeout: PATIENCE_MS, defaultViewport: { width: 1280, height: 800 } });
  const page = await browser.newPage();
  return {
    open: (address) => page.evaluate(`void setTimeout(() => location.assign(${JSON.stringify(address)}))`),
    evaluate: (expression) => page.evaluate(expression),
    click: (x, y) => page.mouse.click(x, y),
    quit: () => browser.close(),
  };
}

export const startChromium = () =>
  drive({ executablePath: process.env.CHROMIUM, args: ['--no-sandbox', '--disable-gpu', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'] });

export function startFirefox() {
  const extraPrefsFirefox = {
    'network.dns.disabled': true,
    'network.proxy.type': 0,
    'network.captive-portal-service.enabled': false,
    'network.connectivity-service.enabled': false,
    'network.manage-offline-status': false,
    'dom.push.connection.enabled': false,
  };
  return drive({ browser: 'firefox', executablePath: process.env.FIREFOX, extraPrefsFirefox });
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Stock WebKitGTK is cross-origin isolated, but has no SharedArrayBuffer unless it is asked for. */
export async function startWebKit({ sharedArrayBuffer }) {
  const [home, port] = await Promise.all([mkdtemp(`${tmpdir()}/whiteout-`), freePort()]);
  const screen = spawn('Xvfb', ['-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', '1280x900x24'], { stdio: ['ignore', 'pipe', 'ignore'] });
  await once(screen, 'spawn');
  const [display] = await once(screen.stdout, 'data');
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    DISPLAY: `:${String(display).trim()}`,
    LIBGL_ALWAYS_SOFTWARE: '1',
    NO_AT_BRIDGE: '1',
    WEBKIT_DISABLE_COMPOSITING_MODE: '1',
    ...(sharedArrayBuffer && { JSC_useSharedArrayBuffer: '1' }),
  };
  // In a process group of its own, so that the browser's processes end with it.
  const driver = spawn('dbus-run-session', ['WebKitWebDriver', `--port=${port}`], { env, stdio: 'ignore', detached: true });
  const quit = async () => {
    if (driver.pid && driver.exitCode === null) process.kill(-driver.pid, 'SIGKILL');
    screen.kill();
    await rm(home, { recursive: true, force: true, maxRetries: 5 });
  };
  const send = async (path, body) => {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { signal, ...(body && { method: 'POST', body: JSON.stringify(body) }) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
    return value;
  };
  try {
    await once(driver, 'spawn');
    await until(() => send('/status'), 'WebKitWebDriver');
    const { sessionId } = await send('/session', { capabilities: { alwaysMatch: { pageLoadStrategy: 'none' } } });
    const command = (path, body) => send(`/session/${sessionId}/${path}`, body);
    const press = (x, y) => [{ type: 'pointerMove', x: Math.round(x), y: Math.round(y) }, { type: 'pointerDown', button: 0 }, { type: 'pointerUp', button: 0 }];
    return {
      open: (url) => command('url', { url }),
      evaluate: (expression) => command('execute/sync', { script: `return ${expression}`, args: [] }),
      click: (x, y) => command('actions', { actions: [{ type: 'pointer', id: 'mouse', actions: press(x, y) }] }),
      quit,
    };
  } catch (error) {
    await quit();
    throw error;
  }
}
