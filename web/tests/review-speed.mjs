// Times a standard review in Chromium: scripts/with-chromium.sh node web/tests/review-speed.mjs GAME.pgn
// It is a benchmark, not a test: run it on a quiet machine, after `make site`.

import { readFile } from 'node:fs/promises';
import { startSite } from './support/site.mjs';

const text = await readFile(process.argv[2], 'utf8');
const site = await startSite();
await site.visit('#/review', async (page) => {
  await page.locator('[data-state=ready]').waitFor();
  await page.locator('#source').fill(text);
  const times = await page.evaluate(async () => {
    const start = performance.now();
    const gaps = [];
    let [last, firstLabel] = [start, undefined];
    document.querySelector('.drop .primary').click();
    while (!document.querySelector('main.review[aria-busy=false]')) {
      await new Promise(requestAnimationFrame);
      const now = performance.now();
      gaps.push(now - last);
      last = now;
      if (document.querySelector('.moves .badge')) firstLabel ??= now - start;
    }
    gaps.sort((a, b) => a - b);
    return { firstLabel, finished: last - start, frame95: gaps[Math.floor(0.95 * gaps.length)], longestFrame: gaps.at(-1) };
  });
  console.log(Object.entries(times).map(([name, ms]) => `${name} ${Math.round(ms)} ms`).join(', '));
});
await site.stop();
