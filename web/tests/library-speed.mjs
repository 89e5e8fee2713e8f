// Measures the library in Chromium: scripts/with-chromium.sh node web/tests/library-speed.mjs GAMES.pgn
// It reviews the file's games in the queue, then copies them to 5,000. It is a benchmark, not a test.

import { execFileSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { button, open, queueEnds, shows, startSite } from './support/site.mjs';

const STORED = 5000;

/** The page and its workers share the largest renderer process. */
function rendererMegabytes() {
  const renderers = String(execFileSync('ps', ['-eo', 'rss,args'])).split('\n').filter((line) => line.includes('--type=renderer'));
  return Math.round(Math.max(...renderers.map((line) => parseInt(line))) / 1024);
}

async function multiply(count) {
  const finish = (request, event = 'success') => new Promise((resolve) => request.addEventListener(event, () => resolve(request.result)));
  const database = await finish(indexedDB.open('whiteout'));
  for (const name of ['entries', 'games', 'reviews']) {
    const store = database.transaction(name, 'readwrite').objectStore(name);
    const [keys, values] = await Promise.all([finish(store.getAllKeys()), finish(store.getAll())]);
    for (let copy = keys.length; copy < count; copy += 1) {
      const key = keys[copy % keys.length];
      store.put(values[copy % keys.length].replace(key, key + copy), key + copy);
    }
    await finish(store.transaction, 'complete');
  }
  database.close();
}

async function scroll() {
  const gaps = [];
  for (let last = performance.now(); gaps.length < 300; last += gaps.at(-1)) {
    document.querySelector('.shelf').scrollTop += 60;
    await new Promise(requestAnimationFrame);
    gaps.push(performance.now() - last);
  }
  gaps.sort((a, b) => a - b);
  return `frame95 ${Math.round(gaps[285])} ms, longestFrame ${Math.round(gaps.at(-1))} ms`;
}

const noteFirstRow = () => new MutationObserver(() => document.querySelector('.game-row') && (window.firstRowAt ??= performance.now())).observe(document, { childList: true, subtree: true });

const site = await startSite();
await site.visit('#/review', async (page) => {
  await page.getByLabel('Choose a file').setInputFiles(process.argv[2]);
  await button(page, 'Add these to my library').click();
  await shows(page, 'added to your library');
  await open(page, '#/library');
  await button(page, 'Review all').click({ timeout: 1000 }).catch(() => {});
  const status = page.locator('.queue [role=status]');
  await status.waitFor();
  for (let text; (text = (await status.allInnerTexts())[0]); await sleep(30_000)) console.log(`${text}: ${rendererMegabytes()} MB`);
  await queueEnds(page);

  await page.evaluate(multiply, STORED);
  await page.reload();
  await shows(page, `${STORED} games`);
  console.log(`${STORED} games: first row ${Math.round(await page.evaluate(() => window.firstRowAt))} ms after the reload began`);
  await page.locator('[data-state=ready]').waitFor();
  console.log(`scrolling: ${await page.evaluate(scroll)}`);
}, { before: noteFirstRow });
await site.stop();
