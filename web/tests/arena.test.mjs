import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { IF_STOCKFISH } from './support/build.mjs';
import { button, shows, startSite } from './support/site.mjs';

let site;
before(async () => (site = await startSite()));
after(() => site.stop());

async function startMatch(page, first, second, games) {
  await page.getByLabel('First engine').selectOption({ index: first });
  await page.getByLabel('Second engine').selectOption({ index: second });
  for (const name of ['0.05 s', games]) await page.getByLabel(name, { exact: true }).check();
  await button(page, 'Start').click();
}

test('a match in the arena ends in an Elo difference with its interval', () =>
  site.visit('#/arena', async (page) => {
    await startMatch(page, 5, 0, '10');
    await button(page, 'Start').waitFor({ timeout: 300_000 });
    const [, won, drawn, lost] = /\+\d+ Elo \(95%: .+ to .+\)\s+First engine: (\d+) won, (\d+) drawn, (\d+) lost/.exec(await page.locator('.status').innerText()).map(Number);
    assert.equal(won + drawn + lost, 10);
    assert.deepEqual(site.fetched.filter((file) => file.includes('stockfish')), []);
  }));

test('the tree search beats level 1 in the arena', () =>
  site.visit('#/arena', async (page) => {
    await startMatch(page, 11, 0, '1');
    await shows(page, 'Checkmate · 1-0');
    await page.locator('.name', { hasText: 'Tree search' }).waitFor();
  }));

test('Stockfish plays a game in the arena, with its line on show', IF_STOCKFISH, () =>
  site.visit('#/arena', async (page) => {
    await startMatch(page, 12, 0, '1');
    await page.locator('.thoughts p', { hasText: /depth \d+/ }).nth(1).waitFor();
    await shows(page, 'Checkmate · 1-0');
  }));

test('without Stockfish the arena says so', async () => {
  site.missing.add('/stockfish/stockfish-19-lite-single.js');
  await site.visit('#/arena', async (page) => {
    await startMatch(page, 12, 0, '1');
    await shows(page, 'Stockfish could not be loaded');
  });
});
