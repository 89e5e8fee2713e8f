// Measures the import in Chromium: scripts/with-chromium.sh node web/tests/import-speed.mjs GAMES.pgn [COUNT...]
// For each count it makes a file of so many different games from those of GAMES.pgn, chooses it in a fresh
// profile, and adds its games to the library. It is a benchmark, not a test.

import { appendFile, mkdtemp, readFile, rm, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { button, link, startSite } from './support/site.mjs';

const [source, ...counts] = process.argv.slice(2);
const games = (await readFile(source, 'utf8')).split(/^(?=\[Event )/m).filter((game) => game.startsWith('[Event '));
if (games.length === 0) throw new Error(`${source} has no game with an Event tag`);
const WAIT = { timeout: 0 };

/** A game is known by its link, so each copy gets its own. */
async function writeGames(path, count) {
  const copy = (index) => games[index % games.length].replace(/^\[GameURL .*\n/m, '').replace('\n', `\n[GameURL "https://example.org/${index}"]\n`);
  for (let start = 0; start < count; start += 1000) {
    await appendFile(path, Array.from({ length: Math.min(1000, count - start) }, (_, offset) => copy(start + offset)).join(''));
  }
}

async function timed(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

function noteLongestTask() {
  window.longestTask = 0;
  const note = (list) => list.getEntries().forEach(({ duration }) => (window.longestTask = Math.max(window.longestTask, duration)));
  new PerformanceObserver(note).observe({ type: 'longtask' });
}

async function measure(page, path, count) {
  await page.locator('[data-state=ready]').waitFor();
  await page.evaluate(noteLongestTask);
  const reading = await timed(async () => {
    await page.getByLabel('Choose a file').setInputFiles(path);
    await button(page, 'Add these to my library').waitFor(WAIT);
  });
  const outcome = page.getByText('added to your library');
  const adding = await timed(async () => {
    await button(page, 'Add these to my library').click();
    await outcome.waitFor(WAIT);
  });
  const [said, longest] = [await outcome.innerText(), await page.evaluate(() => window.longestTask)];
  await link(page, 'Library').click(WAIT);
  const reopening = await timed(async () => {
    await page.reload(WAIT);
    await page.locator('.game-row').first().waitFor(WAIT);
  });
  const seconds = (time) => `${time.toFixed(1)} s`;
  console.log(`${count} games, ${((await stat(path)).size / 1e6).toFixed(0)} MB: ${seconds(reading + adding)} (reading ${seconds(reading)}, adding ${seconds(adding)})`);
  console.log(`  ${said} Longest pause ${Math.round(longest)} ms. The library reopens in ${seconds(reopening)}.`);
}

const [site, folder] = [await startSite(), await mkdtemp(join(tmpdir(), 'whiteout-'))];
try {
  for (const count of counts.length > 0 ? counts.map(Number) : [10_000, 100_000]) {
    const path = join(folder, `${count}.pgn`);
    await writeGames(path, count);
    await site.visit('#/review', (page) => measure(page, path, count));
  }
} finally {
  await site.stop();
  await rm(folder, { recursive: true });
}
