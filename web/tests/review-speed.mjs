// Times a standard review in Chromium: scripts/with-chromium.sh node web/tests/review-speed.mjs GAME.pgn [PLY]
// PLY is the move that is on screen meanwhile; without it, the one in the middle of the game.
// It is a benchmark, not a test: run it on a quiet machine, after `make site`.

import { readFile } from 'node:fs/promises';
import { gameLink } from './support/review.mjs';
import { startSite } from './support/site.mjs';

const RUNS = 3;
const address = gameLink(await readFile(process.argv[2], 'utf8'));
const site = await startSite();
for (let run = 0; run < RUNS; run += 1) {
  await site.visit('#/review', async (page) => {
    await page.locator('[data-state=ready]').waitFor();
    const { plies, times } = await page.evaluate(async ([hash, ply]) => {
      const [start, gaps, reached] = [performance.now(), [], {}];
      const has = (selector) => document.querySelector(selector) !== null;
      let [last, moves] = [start, []];
      location.hash = hash;
      while (!has('main.review[aria-busy=false]')) {
        await new Promise(requestAnimationFrame);
        const now = performance.now();
        gaps.push(now - last);
        last = now;
        if (has('.moves .badge')) reached['first labels'] ??= now - start;
        if (has('[data-stage=reasons], [data-stage=done]')) reached['all labels'] ??= now - start;
        if (moves.length && has('.speech[aria-busy=false]')) reached['the move on screen'] ??= now - start;
        if (!moves.length) {
          moves = document.querySelectorAll('.block > .move');
          moves[(ply || moves.length >> 1) - 1]?.click();
        }
      }
      if (!has('[data-stage=done]')) throw new Error('the review stopped');
      gaps.sort((a, b) => a - b);
      const frames = { '95% of frames': gaps[Math.floor(0.95 * gaps.length)], 'longest frame': gaps.at(-1) };
      return { plies: moves.length, times: { ...reached, 'all reasons': last - start, ...frames } };
    }, [address, Number(process.argv[3])]);
    console.log(`${plies} plies: ${Object.entries(times).map(([name, ms]) => `${name} ${Math.round(ms)} ms`).join(', ')}`);
  });
}
await site.stop();
