import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { pgn } from './support/mock.mjs';
import { SAMPLE, button, download, link, open, queueEnds, restore, reviewed, savedGame, shows, startSite, submit, sync, type } from './support/site.mjs';

let site;
before(async () => (site = await startSite()));
after(() => site.stop());

const DAY_MS = 86_400_000;
const moveClock = (page, days) => page.addInitScript(`{ const now = Date.now; Date.now = () => now() + ${days * DAY_MS}; }`);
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
    await sync(page, 'snow_owl', 'frost-bite');
    await shows(page, '44 new games from lichess. 13 new games from chess.com.');
    assert.equal(site.mostAtOnce, 1);

    await shows(page, /Reviewing: [1-9]\d* of 57/);
    await button(page, 'Pause').click();
    await page.reload();
    await shows(page, /Paused: [1-9]\d* of 57/);
    await button(page, 'Resume').click();
    await page.reload();
    await shows(page, /Reviewing: [1-9]\d* of 57/);
    await queueEnds(page);
    await button(page, 'Sync').click();
    await shows(page, '0 new games from lichess. 0 new games from chess.com.');
    await page.getByLabel('Result').selectOption('Lost');
    await shows(page, '22 of 57 games');

    await link(page, 'See insights').click();
    await shows(page, 'What cost you the most in 57 reviewed games');
    await link(page, 'Train this').first().click();
    await shows(page, '0 due again, 22 new');
    await button(page, 'Start').click();
    await shows(page, 'you played 3... Nf6');
    await type(page, 'Qe7');
    await shows(page, 'Correct');
    const days = Number(/in (\d+) days/.exec(await page.getByText('This position comes back').innerText())[1]);
    await page.reload();
    await shows(page, '0 due again, 21 new');
    await moveClock(page, days);
    await page.reload();
    await shows(page, '1 due again, 21 new');
  }));

test('the backup of version 1 opens whole, and a new backup of it is the same', () =>
  withSample(async (page) => {
    const records = (text) => text.split('\n').filter((line) => /^\["(?!local)/.test(line));
    assert.deepEqual(records(await download(page, 'Back up')), records(SAMPLE));
    assert.equal((await download(page, 'Export PGN')).match(/\[Result /g).length, 12);
    assert.equal(await page.locator('html[data-board=Moss]').count(), 1);
    await restore(page, SAMPLE);
    await shows(page, 'with 0 new games');
    await page.locator('.game-row').first().click();
    await reviewed(page);
    await open(page, '#/train');
    await shows(page, /1 due again/);
    await open(page, '#/play');
    await shows(page, 'Whiteout played');
  }, { before: `{ const now = Date.now; Date.now = () => now() + ${3650 * DAY_MS}; }` }));

test('a backup that is damaged, newer or something else changes nothing', () =>
  site.visit('#/library', async (page) => {
    const cases = [[SAMPLE.slice(0, -400), 'cut short'], [SAMPLE.replace('backup 1', 'backup 2'), 'a newer version'], [SAMPLE.replace('e4', 'e3'), 'damaged'], [pgn({}), 'not a Whiteout backup']];
    for (const [text, cause] of cases) {
      await restore(page, text);
      await page.getByRole('alert').getByText(cause).waitFor();
    }
    await button(page, 'Export PGN').click();
    await shows(page, 'There are no games to export yet.');
  }));

test('a reviewed game is kept once, can be claimed, and can be deleted', () =>
  site.visit('#/review', async (page) => {
    for (const text of [pgn({}), pgn({ Annotator: 'again' })]) {
      await link(page, 'Review').click();
      await submit(page, text);
      await reviewed(page);
    }
    await link(page, 'Library').click();
    await page.getByText('1 game', { exact: true }).waitFor();
    await button(page, 'Change or delete').click();
    await button(page, 'I was Black').click();
    await page.locator('.game-row', { hasText: 'Lost' }).waitFor();
    await link(page, 'See insights').click();
    await shows(page, '1 reviewed game is too few');
    await page.goBack();
    await button(page, 'Change or delete').click();
    await button(page, 'Delete').click();
    await page.locator('.games').waitFor({ state: 'detached' });
  }));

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
    await page.getByText('12 games', { exact: true }).waitFor();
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
