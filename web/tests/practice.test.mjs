import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, before, test } from 'node:test';
import { IF_STOCKFISH } from './support/build.mjs';
import { ROOT, SAMPLE, button, link, open, restore, shows, startSite, type } from './support/site.mjs';

let site;
before(async () => (site = await startSite()));
after(() => site.stop());

const rating = async (page) => Number(/Your rating: (\d+)/.exec(await page.locator('.aside').innerText())[1]);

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
    await shows(page, /Your rating: \d+ \(\+/);
    const raised = await rating(page);
    site.replaced.clear();
    await page.reload();
    await shows(page, `Your rating: ${raised}`);
    await button(page, 'Show the answer').click();
    await button(page, 'Next puzzle').waitFor();
    assert.ok(first < raised && (await rating(page)) < raised);
  }, { serviceWorkers: 'block' });
});

const BACK_RANK = '3r2k1/5ppp/8/8/8/8/5PPP/4R1K1 b - - 0 1\td8d2 e1e8\t600\tbackRankMate';

test('the coach refutes a wrong try on the board, and hints in steps', () => {
  site.replaced.set('/book/puzzles.tsv', `puzzles 1\n${BACK_RANK}\n`);
  return site.visit('#/puzzles?motif=backRankMate', async (page) => {
    await shows(page, 'Before a rook leaves the back rank');
    await type(page, 'Re2');
    await shows(page, 'Not this one');
    await page.locator('.coach .mention').first().waitFor();
    await button(page, 'Try again').click();
    for (const name of ['Hint', 'Show the piece', 'Show the move']) await button(page, name).click();
    await page.locator('.coach .mention', { hasText: 'Re8' }).waitFor();
    await type(page, 'Re8');
    // The second click would land on a button of the next puzzle.
    await button(page, 'Next puzzle').dblclick();
    await button(page, 'Hint').click({ trial: true });
    await shows(page, 'White to move');
  }, { serviceWorkers: 'block' });
});

test('a link to practise a reason leads on, even without errors of that kind', () =>
  site.visit('#/library', async (page) => {
    await restore(page, SAMPLE);
    await shows(page, 'The backup is restored');
    await open(page, '#/train?cause=opposition');
    await shows(page, 'In pawn endings, face the other king');
    await link(page, 'Practise all your mistakes').click();
    await button(page, 'Start').click();
    await shows(page, 'Find a better move.');
  }));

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
