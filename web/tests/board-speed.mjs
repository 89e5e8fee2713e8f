// Times a tap until its move is drawn, on a phone-sized screen with the CPU slowed four times, and counts the
// bytes until the board can be used: scripts/with-chromium.sh node web/tests/board-speed.mjs [TAPS]
// It is a benchmark, not a test: run it on a quiet machine, after `make site`.

import { readFile } from 'node:fs/promises';
import { gzipSync } from 'node:zlib';
import { ROOT, SAMPLE, button, centre, clickMove, savedGame, shows, startSite, submit } from './support/site.mjs';

const TAPS = Number(process.argv[2] ?? 20);
const PHONE = { hasTouch: true, isMobile: true, deviceScaleFactor: 2, viewport: { width: 390, height: 664 } };
const OPENING = 'e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5a4 g8f6 e1g1 f8e7 f1e1 b7b5 a4b3 d7d6 c2c3 e8g8 h2h3 c6a5 b3c2 c7c5';
const site = await startSite();

const slow = async (page) => (await page.context().newCDPSession(page)).send('Emulation.setCPUThrottlingRate', { rate: 4 });

/** From the input that changes the board to the end of the first frame that shows the change. */
async function timeTap(page, x, y) {
  await page.evaluate(() => {
    const board = document.querySelector('.board');
    let input;
    for (const type of ['pointerdown', 'pointerup']) addEventListener(type, (event) => (input = event.timeStamp), { capture: true, once: true });
    window.timed = new Promise((resolve) => {
      new MutationObserver((_, observer) => {
        observer.disconnect();
        const [start, { port1, port2 }] = [input, new MessageChannel()];
        port1.onmessage = () => resolve(performance.now() - start);
        requestAnimationFrame(() => port2.postMessage(null));
      }).observe(board, { attributeFilter: ['data-fen'] });
    });
  });
  await page.touchscreen.tap(x, y);
  return page.evaluate(() => window.timed);
}

async function timeMove(page, from, to) {
  await page.touchscreen.tap(...(await centre(page, from)));
  await page.locator('.square.selected').waitFor();
  await page.waitForTimeout(200);
  return timeTap(page, ...(await centre(page, to)));
}

function report(name, times) {
  const sorted = times.toSorted((a, b) => a - b).map(Math.round);
  console.log(`${name}: median ${sorted[sorted.length >> 1]} ms, worst ${sorted.at(-1)} ms, of ${sorted.length} taps`);
}

// The engine and the book never arrive, so the move proves that the board needs neither.
const HELD = ['/engine/mt/engine_bg.wasm', '/book/masters.book', '/book/names.tsv'];
for (const file of HELD) site.replaced.set(file, async function* () { yield await new Promise(() => {}); });
await site.visit('#/play', async (page) => {
  await page.waitForFunction(() => document.querySelector('.piece use')?.getBBox().height > 0);
  await clickMove(page, 'e2e4');
  await shows(page, 'You played 1. e4');
  const files = [...new Set(site.fetched)].filter((file) => !HELD.includes(file)).map((file) => (file === '/' ? '/index.html' : file));
  const sizes = await Promise.all(files.map(async (file) => gzipSync(await readFile(`${ROOT}dist${file}`)).length));
  console.log(`until the board can be used: ${sizes.reduce((sum, size) => sum + size)} bytes gzipped, in ${files.length} files`);
}, { serviceWorkers: 'block' });

await site.visit('#/play', async (page) => {
  await page.locator('[data-state=ready]').waitFor({ state: 'attached' });
  await slow(page);
  const times = [];
  while (times.length < TAPS) {
    times.push(await timeMove(page, 'd2', times.length % 2 ? 'd3' : 'd4'));
    await shows(page, 'Whiteout played 11...');
    await button(page, 'Take back').click();
    await shows(page, 'Whiteout played 10...');
  }
  report('a move in play', times);
}, { ...PHONE, before: savedGame(OPENING, { level: 5 }) });

const games = SAMPLE.split('\n').filter((line) => line.startsWith('["games"')).map((line) => JSON.parse(line)[2]);
const [moves, steps] = [[], []];
for (const game of games.filter((text) => /\b30\. /.test(text))) {
  if (moves.length >= TAPS) break;
  await site.visit('#/review', async (page) => {
    await submit(page, game);
    await page.locator('.moves .badge').first().waitFor({ state: 'attached' });
    await slow(page);
    const isBusy = () => page.locator('main.review[aria-busy=true]').count();
    const box = await button(page, 'Next move').boundingBox();
    while (moves.length < TAPS && (await isBusy())) {
      const times = [await timeMove(page, 'e2', 'e4')];
      await page.waitForTimeout(400);
      times.push(await timeTap(page, box.x - box.width / 2, box.y + box.height / 2));
      if (await isBusy()) [moves, steps].forEach((list, index) => list.push(times[index]));
    }
  }, PHONE);
}
report('a move while a review runs', moves);
report('a step while a review runs', steps);
await site.stop();
