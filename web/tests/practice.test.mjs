import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { after, before, test } from 'node:test';
import { ROOT, button, open, shows, startSite, type } from './support/site.mjs';

let site;
before(async () => (site = await startSite()));
after(() => site.stop());

const rating = async (page) => Number(/rating is (\d+)/.exec(await page.locator('.aside').innerText())[1]);

test('a solved puzzle raises the rating, a given-up one lowers it, and it is kept', async () => {
  const [header, ...rows] = readFileSync(`${ROOT}book/puzzles.tsv`, 'utf8').trim().split('\n');
  const movesOf = (row) => row.split('\t')[1].split(' ');
  const puzzle = rows.find((row) => movesOf(row).length === 4);
  site.replaced.set('/book/puzzles.tsv', `${header}\n${puzzle}\n`);
  await site.visit('#/', async (page) => {
    await page.getByRole('link', { name: 'Puzzles' }).first().click();
    await shows(page, 'Find the one move that wins.');
    const first = await rating(page);
    await type(page, movesOf(puzzle)[1]);
    await shows(page, 'Keep going.');
    await page.locator('.board.movable').waitFor();
    await type(page, movesOf(puzzle)[3]);
    await shows(page, 'Correct');
    const raised = await rating(page);
    site.replaced.clear();
    // Opening the screen again waits for the rating to be stored, which a reload would not.
    await open(page, '#/arena');
    await button(page, 'Start').waitFor();
    await open(page, '#/puzzles');
    await shows(page, `Your puzzle rating is ${raised}.`);
    await page.reload();
    await shows(page, `Your puzzle rating is ${raised}.`);
    await button(page, 'Show the answer').click();
    await button(page, 'Next puzzle').waitFor();
    assert.ok(first < raised && (await rating(page)) < raised);
  }, { serviceWorkers: 'block' });
});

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

const skip = !existsSync(`${ROOT}dist/stockfish`) && 'the site was built without Stockfish';
test('Stockfish plays a game in the arena, with its line on show', { skip }, () =>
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
