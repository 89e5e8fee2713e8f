import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { appendFile, cp, mkdtemp, readFile, readdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { after, before, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { until } from './support/browsers.mjs';
import { IF_OPTIMISED } from './support/build.mjs';
import { pgn } from './support/mock.mjs';
import { ROOT, SAMPLE, button, keptFiles, link, open, queueEnds, restore, reviewed, shows, startSite, submit, sync, type } from './support/site.mjs';

let site;
before(async () => (site = await startSite()));
after(() => site.stop());

const gzipped = async (files) =>
  (await Promise.all(files.map(async (file) => gzipSync(await readFile(`${ROOT}dist/${file}`)).length))).reduce((sum, size) => sum + size);

/** The screens that load on demand. */
const isPart = (file) => /^site-\w+-.*\.wasm$/.test(file);

test('a game can be played without the other screens, which say so if they cannot be fetched', IF_OPTIMISED, async () => {
  for (const file of (await readdir(`${ROOT}dist`)).filter(isPart)) site.missing.add(`/${file}`);
  await site.visit('#/play', async (page) => {
    await type(page, 'e4');
    await shows(page, 'Whiteout played 1...');
    await link(page, 'Library').click();
    await shows(page, 'This screen could not be loaded');
    site.missing.clear();
    await button(page, 'Reload').click();
    await shows(page, 'No games yet');
  }, { serviceWorkers: 'block' });
});

test('a first visit keeps one engine build, within the size limits', IF_OPTIMISED, (context) =>
  site.visit('', async (page) => {
    await shows(page, '2 threads');
    const files = await keptFiles(page);
    assert.deepEqual(files.filter((file) => /engine_bg|stockfish/.test(file)), ['engine/mt/engine_bg.wasm']);
    assert.equal(site.fetched.filter((file) => file.endsWith('engine_bg.wasm')).length, 1);
    const board = await gzipped(files.filter((file) => !/^(engine\/|book\/|help)|\.png$/.test(file) && !isPart(file)));
    const firstMove = board + (await gzipped(files.filter((file) => file.startsWith('engine/'))));
    context.diagnostic(`gzipped bytes: ${board} for the board, ${firstMove} until the engine can move`);
    assert.ok(board <= 900_000 && firstMove <= 8_000_000, `${board} and ${firstMove} bytes`);
  }, { kind: 'plain' }));

test('after one visit, play, review, the library and training work with no network', () =>
  site.visit('#/library', async (page) => {
    await sync(page, '', 'frost-bite');
    await button(page, 'Pause').click();
    await keptFiles(page);
    site.isDown = true;
    await page.context().setOffline(true);
    await page.reload();
    await shows(page, '2 threads');
    await button(page, 'Resume').click();
    await queueEnds(page);
    await button(page, 'Sync').click();
    await page.getByRole('alert').getByText(/connection/).waitFor();
    await restore(page, SAMPLE);
    await shows(page, '12 new games');
    await link(page, 'See insights').click();
    await link(page, 'Train this').first().click();
    await button(page, 'Start').click();
    await button(page, 'Show the answer').click();
    await shows(page, 'Comes back in 1 day');
    await link(page, 'Review').click();
    await submit(page, pgn({}));
    await reviewed(page);
    await shows(page, "Bishop's Opening");
    await link(page, 'Play').click();
    await button(page, 'New game').click();
    await button(page, 'Start game').click();
    await type(page, 'e4');
    await shows(page, 'Whiteout played 1...');
  }));

/** A copy of the site whose worker script ends with `// newer`. */
async function newerSite(context) {
  const newer = await mkdtemp(`${tmpdir()}/whiteout-`);
  context.after(() => rm(newer, { recursive: true }));
  await cp(`${ROOT}dist`, newer, { recursive: true });
  await appendFile(`${newer}/engine/worker.js`, '// newer');
  execFileSync('node', [`${ROOT}scripts/stamp-site.mjs`, newer]);
  return newer;
}

const update = (page) =>
  page.evaluate(async () => {
    const { installing } = await (await navigator.serviceWorker.ready).update();
    return new Promise((resolve) => installing.addEventListener('statechange', () => resolve(installing.state)));
  });
const isNewer = (page) =>
  page.evaluate(async () => {
    const version = document.querySelector('meta[name=build]').content;
    return (await (await fetch(`engine/worker.js?v=${version}`)).text()).endsWith('newer');
  });

test('an update waits for the next opening, and is taken only when whole', async (context) => {
  const newer = await newerSite(context);
  const stamp = /content="([0-9a-f]{16})"/.exec(await readFile(`${newer}/index.html`, 'utf8'))[1];

  await site.visit('#/play', async (page) => {
    await shows(page, '2 threads');
    await keptFiles(page);
    site.folder = newer;
    site.missing.add('/book/names.tsv');
    assert.equal(await update(page), 'redundant');
    site.missing.clear();
    assert.equal(await update(page), 'installed');
    await type(page, 'e4');
    await shows(page, 'Whiteout played 1...');
    assert.equal(await isNewer(page), false);

    await page.reload({ waitUntil: 'commit' });
    await page.locator(`meta[content="${stamp}"]`).waitFor({ state: 'attached' });
    await shows(page, 'Whiteout played 1...');
    assert.equal(await isNewer(page), true);
    await until(async () => (await page.evaluate(() => caches.keys())).length === 1, 'the old version to go');
  });
});

test('a game outlives an update that takes over late, and keeps the files of its version', async (context) => {
  const newer = await newerSite(context);
  await site.visit('#/play', async (page) => {
    await keptFiles(page);
    await page.reload();
    await type(page, 'e4');
    site.folder = newer;
    assert.equal(await update(page), 'installed');
    await page.evaluate(async () => {
      window.isSamePage = true;
      (await navigator.serviceWorker.ready).waiting.postMessage({ type: 'activate' });
      await new Promise((resolve) => navigator.serviceWorker.addEventListener('controllerchange', resolve));
    });
    // The opponent's worker starts anew with the screen.
    await open(page, '#/');
    await page.locator('.play').waitFor({ state: 'detached' });
    await open(page, '#/play');
    await shows(page, 'Whiteout played 1...');
    await type(page, 'a3');
    await shows(page, 'Whiteout played 2...');
    assert.deepEqual([await page.evaluate(() => window.isSamePage), await isNewer(page)], [true, false]);
  });
});
