// The engine starts, and the game goes on, whatever a browser withholds.

import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { after, before, test } from 'node:test';
import { ROOT, button, clickMove, open, savedGame, shows, startSite } from './support/site.mjs';

let site;
before(async () => (site = await startSite()));
after(() => site.stop());

/** The service worker would refuse the files that these tests change. */
const DIRECT = { serviceWorkers: 'block' };
const REVIEW = `#/review?pgn=${Buffer.from('1. f3 e5 2. g4 Qh4# 0-1\n\n').toString('base64url')}`;
const COUNT_WORKERS = `window.live = new Set(); window.asked = 0;
  Worker = class extends Worker {
    postMessage(message) { live.add(this); asked += message.type === 'ask'; super.postMessage(message); }
    terminate() { live.delete(this); super.terminate(); }
  };`;

const WORKER = await readFile(`${ROOT}dist/engine/worker.js`, 'utf8');
const runInWorker = (script) => site.replaced.set('/engine/worker.js', `${script}\n${WORKER}`);
const memoryLimit = (pages) => `WebAssembly.Memory = new Proxy(WebAssembly.Memory, {
  construct(Memory, [size]) { if (size.maximum > ${pages}) throw new RangeError('no'); return new Memory(size); } });`;
const helpersRun = (script) => `Worker = class extends Worker {
  constructor() { super(URL.createObjectURL(new Blob([${JSON.stringify(script)}], { type: 'text/javascript' }))); } };`;

for (const [fault, script, threads] of [
  ['only 128 MB of shared memory', memoryLimit(2048), '2 threads'],
  ['no shared memory', memoryLimit(0), '1 thread'],
  ['helpers that crash', helpersRun('throw 1'), '1 thread'],
  ['helpers that never start', helpersRun(''), '1 thread'],
  ['helpers that hang once started', helpersRun('postMessage({ type: "wasm_bindgen_worker_ready" })'), '1 thread'],
]) {
  test(`with ${fault}, full strength plays on ${threads}`, () => {
    runInWorker(script);
    return site.visit('#/play', async (page) => {
      await shows(page, 'Whiteout played 1...');
      await shows(page, threads);
    }, { ...DIRECT, before: savedGame('e2e4', { level: 10 }) });
  });
}

test('the board is usable while the engine downloads, and the progress shows', async () => {
  const engine = await readFile(`${ROOT}dist/engine/mt/engine_bg.wasm`);
  const half = Math.ceil(engine.length / 2);
  let release;
  const released = new Promise((resolve) => (release = resolve));
  site.replaced.set('/engine/mt/engine_bg.wasm', async function* () {
    yield engine.subarray(0, half);
    await released;
    yield engine.subarray(half);
  });
  await site.visit('#/play', async (page) => {
    await shows(page, /Loading engine… (4\d|50)%/);
    await clickMove(page, 'e2e4');
    await shows(page, 'You played 1. e4');
    release();
    await shows(page, 'Whiteout played 1...');
  });
});

for (const [fault, change, message] of [
  ['an illegal move', 'message.update.decision.lines[0].moves = ["a1a8"]', 'no move that can be played'],
  ['no result', 'return', 'no move that can be played'],
  ['a crash', 'throw new Error("unreachable")', 'The engine failed in this position'],
]) {
  test(`${fault} ends in a message and a way on`, () => {
    runInWorker(`const post = self.postMessage; self.postMessage = (message) => { if (message.update?.decision) ${change}; post(message); };`);
    return site.visit(REVIEW, async (page) => {
      await shows(page, message);
      const asked = await page.evaluate(() => window.asked);
      assert.ok(asked <= 6, `${asked} searches`);
      await open(page, '#/play');
      await shows(page, 'Whiteout cannot move');
      site.replaced.clear();
      await page.locator('.panel').getByRole('button', { name: 'Try again' }).click();
      await shows(page, 'Whiteout played 1...');
    }, { ...DIRECT, before: COUNT_WORKERS + savedGame('e2e4') });
  });
}

test('the opponent has a worker of its own, and idle workers are freed and come back', () =>
  site.visit('#/play', async (page) => {
    const live = (count) => page.waitForFunction((count) => window.live.size === count, count);
    await shows(page, 'Whiteout played 1...');
    await live(2);
    await page.evaluate(() => {
      const wait = setTimeout;
      window.setTimeout = (act, ms) => wait(act, ms >= 60_000 ? 1500 : ms);
    });
    await clickMove(page, 'a2a3');
    await shows(page, 'Whiteout played 2...');
    await live(0);
    await button(page, 'Hint').click();
    await page.locator('.coach h2', { hasText: 'Hint' }).waitFor();
    await page.waitForFunction(() => window.live.size > 0);
    await clickMove(page, 'a1a2');
    await shows(page, 'Whiteout played 3...');
  }, { before: COUNT_WORKERS + savedGame('e2e4') }));

test('a page refuses the engine of another version', () => {
  site.replaced.set('/engine/worker.js', WORKER.replace(/const VERSION = .*;/, 'const VERSION = "newer";'));
  return site.visit('#/play', (page) => shows(page, /the site has been updated.*reload the page/), DIRECT);
});
