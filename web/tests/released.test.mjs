// What the first release left in a browser, and the links that it made.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, before, test } from 'node:test';
import { ROOT, download, link, open, reaches, shows, startSite } from './support/site.mjs';

let site;
before(async () => (site = await startSite()));
after(() => site.stop());

const fixture = (name) => readFileSync(`${ROOT}library/tests/cases/${name}`, 'utf8');
const recordsOf = (backup) => backup.split('\n').filter((line) => line.startsWith('[')).map((line) => JSON.parse(line));

async function storeAsVersion1(records) {
  const request = indexedDB.open('whiteout', 1);
  request.onupgradeneeded = () => {
    for (const name of ['entries', 'games', 'reviews', 'cards', 'puzzles']) request.result.createObjectStore(name);
    for (const [table, key, value] of records) {
      if (table === 'local') localStorage[`whiteout.${key}`] = value;
      else request.transaction.objectStore(table).put(value, key);
    }
  };
  await new Promise((resolve) => (request.onsuccess = resolve));
  request.result.close();
}

test('its database, settings and game in progress open whole', () =>
  site.visit('help.html', async (page) => {
    const records = recordsOf(fixture('profile-1.txt'));
    await page.evaluate(storeAsVersion1, records);
    await page.goto(page.url().replace('help.html', '#/library'));
    await shows(page, '15 games');
    const texts = (all) => all.filter(([table]) => ['games', 'reviews'].includes(table)).sort();
    assert.deepEqual(texts(recordsOf(await download(page, 'Back up'))), texts(records));
    assert.equal(await page.locator('html[data-theme=Dark][data-board=Wood]').count(), 1);
    await link(page, 'Home').click();
    await shows(page, 'Welcome back, frost-bite');
    await page.getByRole('link', { name: 'Your game is waiting' }).click();
    await reaches(page, 'rnbqkbnr/pp1ppppp/8/2p5/2P5');
    await open(page, '#/puzzles');
    await shows(page, 'Your rating: 928');
  }));

test('its share link opens at the same move and side, with the notes, and is only viewed', () =>
  site.visit(fixture('link-1.txt').trim(), async (page) => {
    await reaches(page, 'rnbqkbnr/pppp1ppp/8/4p3/4P3/8');
    await page.locator('.bottom-player', { hasText: 'Ann' }).waitFor();
    await shows(page, 'Sharper.');
    await page.locator('main.review[aria-busy=false]').waitFor();
    await link(page, 'Library').click();
    await shows(page, 'No games yet');
  }));
