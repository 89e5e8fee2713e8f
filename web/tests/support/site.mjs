// Serves the built site from a sub-path, beside the mock services, and drives it in Chromium.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';
import { ISOLATION, readStatic } from '../../../scripts/serve.mjs';
import { Services } from './mock.mjs';

export const ROOT = fileURLToPath(new URL('../../../', import.meta.url));
const DIST = `${ROOT}dist`;

async function listen(handler) {
  const server = createServer((request, response) => handler(new URL(request.url, 'http://localhost'), response, request));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { server, origin: `http://127.0.0.1:${server.address().port}` };
}

export async function startSite() {
  const site = { services: new Services(), fetched: [], asked: [], missing: new Set(), replaced: new Map(), mostAtOnce: 0, folder: DIST, isDown: false };
  let open = 0;
  const mock = await listen(async (url, response, request) => {
    site.asked.push(url.pathname + url.search);
    site.mostAtOnce = Math.max(site.mostAtOnce, (open += 1));
    let isOpen = true;
    const close = () => (open -= Number(isOpen), (isOpen = false));
    response.on('close', close);
    const reply = site.services.answer(url, request.headers.accept);
    if (reply === null) return;
    response.writeHead(reply.status, reply.headers);
    // The page needs no more of a failure than its headers.
    if (reply.status >= 400) close();
    // In two parts, so that a line arrives cut in half.
    response.write(reply.body.slice(0, 700));
    await sleep(20);
    close();
    response.end(reply.body.slice(700));
  });
  // /isolated/ sends the isolation headers; /plain/ is a host that cannot.
  const host = await listen(async ({ pathname }, response) => {
    const [, kind, file] = /^\/([^/]*)(.*)$/.exec(pathname);
    if (site.isDown) return response.destroy();
    site.fetched.push(file);
    // Not page.route: one that is set while the page loads sometimes misses its request.
    if (site.replaced.has(file)) {
      const [content, { type }] = [site.replaced.get(file), await readStatic(site.folder, file)];
      response.writeHead(200, { 'Content-Type': type, 'Cache-Control': 'no-store', ...(kind === 'isolated' && ISOLATION) });
      // A generator sends it piece by piece.
      for await (const piece of typeof content === 'function' ? content() : [content]) response.write(piece);
      return response.end();
    }
    const { status, type, body } = await readStatic(site.folder, site.missing.has(file) ? '/missing' : file);
    const page = () => String(body).replace('https://lichess.org', `${mock.origin}/lichess`).replace('https://api.chess.com', `${mock.origin}/chesscom`);
    response.writeHead(status, { 'Content-Type': type, 'Cache-Control': 'no-cache', ...(kind === 'isolated' && ISOLATION) }).end(type.includes('html') ? page() : body);
  });
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: ['--disable-gpu', '--disable-quic', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
  });

  /** Runs `use` on a page in a fresh profile, and fails if the page throws or panics. */
  site.visit = async (address, use, { kind = 'isolated', before, ...options } = {}) => {
    const context = await browser.newContext({ viewport: { width: 1440, height: 900 }, ...options });
    context.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? 60_000));
    [site.fetched.length, site.asked.length, site.mostAtOnce] = [0, 0, 0];
    // Two cores everywhere, so that the threaded paths run and the thread count is known.
    await context.addInitScript(() => Object.defineProperty(navigator, 'hardwareConcurrency', { value: 2 }));
    if (before) await context.addInitScript(before);
    const page = await context.newPage();
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (message) => /panicked/.test(message.text()) && errors.push(message.text()));
    try {
      await page.goto(`${host.origin}/${kind}/${address}`, { waitUntil: 'commit' });
      await use(page);
    } finally {
      site.missing.clear();
      site.replaced.clear();
      Object.assign(site, { services: new Services(), folder: DIST, isDown: false });
      await context.close();
      assert.deepEqual(errors, []);
    }
  };
  site.stop = async () => {
    await browser.close();
    for (const { server } of [mock, host]) server.close().closeAllConnections();
  };
  return site;
}

export const button = (page, name) => page.getByRole('button', { name, exact: true });
export const link = (page, name) => page.getByRole('link', { name, exact: true });
export const open = (page, address) => page.evaluate((hash) => (location.hash = hash), address);
export const shows = (page, text) => page.getByText(text).first().waitFor();
export const reaches = (page, fenStart) => page.locator(`.board[data-fen^="${fenStart}"]`).waitFor();
export const reviewed = (page) => page.locator('main.review[aria-busy=false]').waitFor({ timeout: 300_000 });

export async function centre(page, square) {
  const box = await page.locator('.board').boundingBox();
  const [file, rank] = [square.charCodeAt(0) - 97, Number(square[1]) - 1];
  const [column, row] = (await page.locator('.files.flipped').count()) ? [7 - file, rank] : [file, 7 - rank];
  return [box.x + ((column + 0.5) * box.width) / 8, box.y + ((row + 0.5) * box.height) / 8];
}

export async function clickMove(page, move) {
  for (const square of [move.slice(0, 2), move.slice(2, 4)]) await page.mouse.click(...(await centre(page, square)));
}

export async function drag(page, move, button = 'left') {
  await page.mouse.move(...(await centre(page, move.slice(0, 2))));
  await page.mouse.down({ button });
  await page.mouse.move(...(await centre(page, move.slice(2, 4))), { steps: 3 });
  await page.mouse.up({ button });
}

export async function submit(page, text) {
  await page.locator('#source').fill(text);
  await button(page, 'Review').click();
}

/** A script that stores a game against the engine before the page first opens. */
export function savedGame(moves, changes = {}) {
  const game = JSON.stringify({ version: 1, white: true, level: 1, moves: moves.split(' '), ...changes });
  return `localStorage['whiteout.play'] ??= ${JSON.stringify(game)};`;
}

export async function type(page, move) {
  await page.getByLabel('Type a move').fill(move);
  await page.keyboard.press('Enter');
}

/** The text of the file that the button `name` saves. */
export async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent('download'), button(page, name).click()]);
  return readFile(await file.path(), 'utf8');
}

/** Gives the file picker `label` a file that holds `text`. */
export const pick = (page, label, name, text) => page.getByLabel(label).setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
export const restore = (page, text) => pick(page, 'Restore', 'backup.txt', text);

/** A name is typed only where the profile has no account yet. */
export async function sync(page, lichess, chessCom = '') {
  await button(page, 'Sync').waitFor();
  for (const [site, name] of [['lichess', lichess], ['chess.com', chessCom]]) {
    const field = page.getByLabel(`Your ${site} name`);
    if (await field.count()) await field.fill(name);
  }
  await button(page, 'Sync').click();
}

/** A script for `before`, after which `skip` can move the page's uptime on. */
export function skippableTime() {
  const now = performance.now.bind(performance);
  window.skipped = 0;
  performance.now = () => now() + window.skipped;
}

export const skip = (page, seconds) => page.evaluate((ms) => (window.skipped += ms), 1000 * seconds);

export const queueEnds = (page) => page.locator('.queue').waitFor({ state: 'detached', timeout: 900_000 });

/** The files that the service worker holds, once it has the last that a visit needs. */
export async function keptFiles(page) {
  const last = Object.keys(JSON.parse(/const SITE = (.*);/.exec(await readFile(`${DIST}/sw.js`, 'utf8'))[1]).files).at(-1);
  const list = async () => (await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()))).flat().map(({ url }) => url);
  for (let tries = 0; tries < 300; tries += 1) {
    const files = (await page.evaluate(list)).map((url) => url.split('/').slice(4).join('/'));
    if (files.includes(last)) return files;
    await sleep(200);
  }
  throw new Error('the site was not cached');
}

/** Waits until the library's `table` has `count` records, for a change that nothing on screen confirms. */
export async function stores(page, table, count) {
  const read = async (name) => {
    const answer = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await answer(indexedDB.open('whiteout'));
    return answer(database.transaction(name).objectStore(name).count()).finally(() => database.close());
  };
  for (let tries = 0; tries < 300 && (await page.evaluate(read, table)) < count; tries += 1) await sleep(100);
}

/** A backup of version 1, with twelve reviewed games. Every later version must open it. */
export const SAMPLE = await readFile(new URL('../cases/backup-1.txt', import.meta.url), 'utf8');
