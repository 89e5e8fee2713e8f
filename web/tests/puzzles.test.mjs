import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { PHONE, playBest, playOut, playWorst } from './support/pupil.mjs';
import { button, keptFiles, link, open, shows, skip, skippableTime, startSite } from './support/site.mjs';

let site;
before(async () => (site = await startSite()));
after(() => site.stop());

/** The same puzzles in every run. */
const SEEDED = 'let seed = 1; Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;';
const OPTIONS = { ...PHONE, before: SEEDED };
const rating = async (page) => Number(/Your rating: (\d+)/.exec(await page.locator('.aside').innerText())[1]);
const board = (page) => page.locator('.board').getAttribute('data-fen');

test('a solved puzzle raises the rating, a failed one lowers it, and returns the next day', () =>
  site.visit('#/puzzles', async (page) => {
    await shows(page, 'Your rating: 1000 ± 600');
    await playOut(page, 'Correct');
    await shows(page, /Your rating: \d+ \(\+/);
    const raised = await rating(page);
    // The second click would land on a button of the next puzzle.
    await button(page, 'Next puzzle').dblclick();
    await shows(page, `Your rating: ${raised} ±`);
    const failed = await board(page);
    await button(page, 'Show the answer').click();
    await button(page, 'Next puzzle').waitFor();
    const lowered = await rating(page);
    assert.ok(1000 < raised && lowered < raised);

    await page.clock.setFixedTime(Date.now() + 86_400_000);
    await page.reload();
    await shows(page, 'Another try');
    assert.deepEqual([await board(page), await rating(page)], [failed, lowered]);
  }, OPTIONS));

test('in a theme, the coach refutes a wrong try on the board, and hints in steps', () =>
  site.visit('#/themes', async (page) => {
    await link(page, 'Back-rank mate').tap();
    await shows(page, 'Before a rook leaves the back rank');
    await playWorst(page);
    await shows(page, 'Not this one');
    await page.locator('.coach .mention').first().waitFor();
    await button(page, 'Try again').tap();
    for (const name of ['Hint', 'Show the piece', 'Show the move']) await button(page, name).tap();
    await page.locator('.coach .mention').first().waitFor();
    await playOut(page, 'Correct');
    await page.goBack();
    await link(page, 'Back-rank mate 1 tried').waitFor();
  }, OPTIONS));

test('no pack comes with the first visit, and after one puzzle the runs work offline', () =>
  site.visit('#/', async (page) => {
    const packs = async () => (await keptFiles(page)).filter((file) => file.endsWith('.pack')).length;
    assert.equal(await packs(), 0);
    assert.deepEqual(site.fetched.filter((file) => file.endsWith('.pack')), []);
    await open(page, '#/puzzles');
    for (let tries = 0; tries < 300 && (await packs()) < 10; tries += 1) await page.waitForTimeout(200);
    assert.equal(await packs(), 10);
    site.isDown = true;
    await page.context().setOffline(true);
    await open(page, '#/run?kind=streak');
    await page.reload();

    await button(page, 'Start').tap();
    await playOut(page, 'Correct');
    await shows(page, 'to move');
    await playWorst(page);
    await shows(page, 'That is your best so far.');
    await page.getByRole('listitem').getByRole('link').tap();
    await shows(page, 'Another try');

    await open(page, '#/train');
    await link(page, 'Streak Your best is 1').waitFor();
    await link(page, 'Timed run Three minutes').tap();
    await button(page, 'Start').tap();
    await shows(page, /0 solved · 0 missed · [23]:/);
    await playBest(page);
    await skip(page, 180);
    await button(page, 'Go again').waitFor();
    await open(page, '#/puzzles');
    await shows(page, 'Your rating: 1000 ± 600');
  }, { ...PHONE, before: `${SEEDED} (${skippableTime})();` }));

test('without the packs the page says so, and tries again', () => {
  for (let band = 600; band < 2600; band += 200) site.missing.add(`/book/puzzles/${band}.pack`);
  return site.visit('#/puzzles', async (page) => {
    await shows(page, 'The puzzles could not be loaded');
    site.missing.clear();
    await button(page, 'Try again').click();
    await shows(page, 'Find the move that wins.');
  }, { serviceWorkers: 'block' });
});
