// Compares the peak memory of a review of 2,000 plies with one of 80, in Chromium on Linux:
//   scripts/with-chromium.sh node web/tests/review-memory.mjs [EFFORT [SHORT.pgn LONG.pgn]]
// The figure is the peak resident size of the page's process, which also holds the engine's workers.
// Without files, knights go to and fro: no capture ever shortens the history that a search is given.

import { readFile } from 'node:fs/promises';
import { gameLink } from './support/review.mjs';
import { startSite } from './support/site.mjs';

const [effort = 'standard', ...files] = process.argv.slice(2);
const shuffle = (plies) => `${'Nf3 Nf6 Ng1 Ng8 '.repeat(plies / 4)}*`;
const games = files.length ? await Promise.all(files.map((file) => readFile(file, 'utf8'))) : [shuffle(80), shuffle(2000)];

async function peakMegabytes(browser) {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getProcessInfo');
  const statuses = await Promise.all(processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => readFile(`/proc/${id}/status`, 'utf8')));
  return Math.max(...statuses.map((status) => Number(/VmHWM:\s*(\d+)/.exec(status)[1]))) / 1024;
}

const peaks = [];
for (const text of games) {
  const site = await startSite();
  await site.visit(gameLink(text), async (page) => {
    await page.getByLabel(effort).check();
    await page.locator('[data-stage=done]').waitFor({ timeout: 0 });
    peaks.push(await peakMegabytes(page.context().browser()));
    console.log(`${await page.locator('.block > .move').count()} plies: ${peaks.at(-1).toFixed(0)} MB`);
  });
  await site.stop();
}
console.log(`the longer game takes ${(peaks[1] - peaks[0]).toFixed(0)} MB more`);
