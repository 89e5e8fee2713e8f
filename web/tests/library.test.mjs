import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { pgn } from './support/mock.mjs';
import { SAMPLE, button, download, link, open, restore, savedGame, shows, startSite, sync, type } from './support/site.mjs';

let site;
before(async () => (site = await startSite()));
after(() => site.stop());

const DAY_MS = 86_400_000;
const moveClock = (page, days) => page.addInitScript(`{ const now = Date.now; Date.now = () => now() + ${days * DAY_MS}; }`);
const holds = (page, games) => page.getByText(games, { exact: true }).waitFor();
const withSample = (use, options) =>
  site.visit('#/library', async (page) => {
    await restore(page, SAMPLE);
    await shows(page, 'The backup is restored, with 12 new games.');
    await use(page);
  }, options);

test('a name leads to reviews, a weakness and a card, which is due again later', () =>
  site.visit('#/insights', async (page) => {
    await shows(page, 'None of your games has been reviewed yet');
    await link(page, 'Go to the library').click();
    await sync(page, 'snow_owl');
    await shows(page, /Reviewing: [1-9]\d* of 30/);
    await button(page, 'Pause').click();
    await button(page, 'Resume').waitFor();
    await page.reload();
    await shows(page, /Paused: [1-9]\d* of 30/);
    await button(page, 'Resume').click();
    await page.getByText('14 games not reviewed yet.').waitFor({ timeout: 600_000 });
    await page.getByLabel('Result').selectOption('Lost');
    await shows(page, '22 of 44 games');

    await link(page, 'See insights').click();
    await shows(page, 'What cost you the most in 30 reviewed games');
    await link(page, 'Train this').first().click();
    await shows(page, '0 due again, 15 new');
    await button(page, 'Start').click();
    await shows(page, 'you played 3... Nf6');
    await type(page, 'Qe7');
    await shows(page, 'Correct');
    const days = Number(/in (\d+) days/.exec(await page.getByText('Comes back').innerText())[1]);
    await page.reload();
    await shows(page, '0 due again, 14 new');
    await moveClock(page, days);
    await page.reload();
    await shows(page, '1 due again, 14 new');
  }));

test('the backup of version 1 opens whole, and its reviews are upgraded by the queue', () =>
  withSample(async (page) => {
    const records = (text) => text.split('\n').filter((line) => /^\["(games|reviews)"/.test(line)).sort();
    assert.deepEqual(records(await download(page, 'Back up')), records(SAMPLE));
    assert.equal((await download(page, 'Export PGN')).match(/\[Result /g).length, 12);
    assert.equal(await page.locator('html[data-board=Moss]').count(), 1);
    await restore(page, SAMPLE);
    await shows(page, 'with 0 new games');
    await open(page, '#/train');
    await shows(page, /1 due again/);
    await open(page, '#/play');
    await shows(page, 'Whiteout played');

    await open(page, '#/insights');
    await shows(page, '12 games reviewed before the coach gave reasons.');
    await shows(page, 'Accuracy over time');
    await button(page, 'Review all').click();
    await shows(page, /Reviewing: 1 of 12/);
    await button(page, 'Cancel').click();
    await shows(page, /(11|10|9) games reviewed before/);
  }, { before: `{ const now = Date.now; Date.now = () => now() + ${3650 * DAY_MS}; }` }));

test('a backup that is damaged, newer or something else changes nothing', () =>
  site.visit('#/library', async (page) => {
    const cases = [[SAMPLE.slice(0, -400), 'cut short'], [SAMPLE.replace('backup 1', 'backup 99'), 'a newer version'], [SAMPLE.replace('e4', 'e3'), 'damaged'], [pgn({}), 'not a Whiteout backup']];
    for (const [text, cause] of cases) {
      await restore(page, text);
      await page.getByRole('alert').getByText(cause).waitFor();
    }
    await button(page, 'Export PGN').click();
    await shows(page, 'There are no games to export yet.');
  }));

test('a deletion and its undoing show in every tab', () =>
  withSample(async (page) => {
    const second = await page.context().newPage();
    await second.goto(page.url());
    await holds(second, '12 games');
    await page.bringToFront();
    await button(page, 'Change or delete').first().click();
    await button(page, 'Delete').click();
    await holds(second, '11 games');
    await button(page, 'Undo').click();
    await holds(second, '12 games');
  }));

test('sides are corrected for many games at once, and another profile has none of them', () =>
  withSample(async (page) => {
    await button(page, 'Select').click();
    await page.getByLabel('Select all').check();
    await button(page, 'Neither').click();
    await shows(page, 'Your side is set in 12 games.');
    await link(page, 'See insights').click();
    await shows(page, 'None of your games has been reviewed yet');
    await button(page, 'Undo').click();
    await shows(page, 'Accuracy over time');

    await link(page, 'Profiles').click();
    await page.getByLabel('Name of a new profile').fill('Mia');
    await button(page, 'Add').click();
    await link(page, 'Profiles: Mia').waitFor();
    await link(page, 'Library').click();
    await page.reload();
    await shows(page, 'No games yet');
  }));

test('where the browser may clear the library, it says so once and offers a backup', () =>
  withSample(async (page) => {
    await shows(page, 'This browser may clear your library');
    assert.match(await download(page, 'Save a backup'), /^whiteout backup 2\n/);
    await page.reload();
    await sync(page, '', 'frost-bite');
    await shows(page, '13 new games from chess.com.');
    assert.equal(await page.getByText('This browser may clear').count(), 0);
  }, { before: 'navigator.storage.persist = async () => false;' }));

test('a full disk is reported, and what was stored stays', () =>
  withSample(async (page) => {
    await page.evaluate(() => {
      IDBObjectStore.prototype.put = () => {
        throw new DOMException('full', 'QuotaExceededError');
      };
    });
    await sync(page, '', 'frost-bite');
    await shows(page, "The browser's storage is full");
    await page.reload();
    await holds(page, '12 games');
  }));

test('with storage blocked the library says so, and play goes on', () =>
  site.visit('#/library', async (page) => {
    await shows(page, 'does not let this site use its storage');
    await link(page, 'Play').click();
    await type(page, 'e4');
    await shows(page, 'this game will be lost');
    await shows(page, 'Whiteout played 1...');
  }, { before: `for (const name of ['indexedDB', 'localStorage']) Object.defineProperty(window, name, { get() { throw new DOMException('no', 'SecurityError'); } });` }));

test('a second tab takes the game over, and gives it back whole', () =>
  site.visit('#/play', async (page) => {
    await shows(page, 'Your move');
    const second = await page.context().newPage();
    await second.goto(page.url());
    await shows(page, 'Whiteout is open in another tab');
    await type(second, 'Nf3');
    await shows(second, 'Whiteout played 2...');
    await button(page, 'Use it here').click();
    await shows(page, 'Whiteout played 2...');
    await shows(second, 'Whiteout is open in another tab');
  }, { before: savedGame('e2e4 e7e5') }));
