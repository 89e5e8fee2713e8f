import assert from 'node:assert/strict';
import { readFile, readdir } from 'node:fs/promises';
import { after, before, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { encloses, scrolls } from './support/layout.mjs';
import { pgn } from './support/mock.mjs';
import { gameLink, move } from './support/review.mjs';
import { ROOT, SAMPLE, button, clickMove, keptFiles, link, open, pick, reaches, restore, shows, startSite, stores, type } from './support/site.mjs';

let site;
before(async () => (site = await startSite()));
after(() => site.stop());

const explored = (page, text) => page.locator('button.explored', { has: page.getByText(text, { exact: true }) });

test('the explorer loads on demand, within its size, and then works offline beside the board on a phone', async () => {
  const folder = `${ROOT}dist/book/explorer/`;
  const sizes = await Promise.all((await readdir(folder)).map(async (file) => gzipSync(await readFile(folder + file)).length));
  assert.ok(sizes.length === 5 && sizes.reduce((sum, size) => sum + size) <= 4_000_000, String(sizes));
  await site.visit('#/analysis', async (page) => {
    assert.deepEqual((await keptFiles(page)).filter((file) => file.endsWith('.explorer')), []);
    await button(page, 'Details').click();
    await button(page, 'Explorer').click();
    await explored(page, 'e4').dblclick();
    await explored(page, 'c5').getByText('Sicilian Defense').waitFor();
    site.isDown = true;
    await page.context().setOffline(true);
    await page.reload();
    const screen = { x: 0, y: 0, width: 390, height: 664 };
    for (const part of [explored(page, 'c5'), page.locator('.board')]) assert.ok(encloses(screen, await part.boundingBox()));
    assert.ok(!(await scrolls(page)));
    await page.getByLabel('Whose games').selectOption('Club players under 1200');
    await shows(page, 'They need a connection the first time');
    for (const [screen, text] of [['study', '1. e4'], ['editor', 'White O-O'], ['openings', 'You have no games as White yet']]) {
      await open(page, `#/${screen}`);
      await shows(page, text);
    }
  }, { viewport: { width: 390, height: 664 } });
});

test('my own games are explored and open at the position, and make a report and a first repertoire', () =>
  site.visit('#/library', async (page) => {
    await restore(page, SAMPLE);
    await shows(page, 'The backup is restored');
    await link(page, 'Analyse').click();
    await button(page, 'Explorer').click();
    await page.getByLabel('Whose games').selectOption('My games as White');
    await page.locator('button.explored').first().click();
    await move(page, /./).waitFor();
    const fen = await page.locator('.board').getAttribute('data-fen');
    await page.locator('.own-game').first().click();
    await page.waitForURL(/library\?game=/);
    await reaches(page, fen);
    await link(page, 'Openings').click();
    await shows(page, /you score \d+%/);
    await button(page, 'Add from my games').click();
    await shows(page, /\d+ moves? to remember/);
    await button(page, 'Undo').click();
    await shows(page, 'Choose your moves once');
  }));

test('a repertoire is built, drilled, and flagged in a game that left it', () =>
  site.visit('#/openings?side=black', async (page) => {
    await pick(page, 'Import PGN', 'black.pgn', '1. e4 e5 2. Bc4 Nf6 *');
    await page.getByLabel('Gaps').getByText('1. e4 e5 2. Nf3', { exact: true }).click();
    await reaches(page, 'rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2');
    await clickMove(page, 'b8c6');
    await page.waitForURL(/id=black$/);
    await link(page, 'Openings').click();
    await link(page, 'As Black').click();
    await shows(page, '3 moves to remember: 0 due, 3 new.');
    await link(page, 'Drill').click();

    const answers = { '1. e4': 'e5', '1. e4 e5 2. Bc4': 'Nf6', '1. e4 e5 2. Nf3': 'Nc6' };
    const answer = async () => {
      await shows(page, 'What does your repertoire play here?');
      await type(page, answers[await page.locator('.said .quiet').innerText()]);
    };
    await answer();
    await shows(page, '2 left');
    await answer();
    await shows(page, 'End of the line');
    await stores(page, 'cards', 2);
    await page.reload();
    await shows(page, 'What does your repertoire play here?');
    await type(page, 'h6');
    await shows(page, 'Play it now.');
    await type(page, answers[await page.locator('.said .quiet').innerText()]);
    await button(page, 'Next line').click();
    await answer();
    await shows(page, 'You knew 0 of 1 move');
    await link(page, 'Done').click();
    await shows(page, 'The next is due in 1 day.');

    await open(page, gameLink(pgn({})));
    await button(page, 'Save').click();
    await button(page, 'I played Black (icefox)').click();
    await shows(page, 'You left your repertoire with 2... Nc6, where it has Nf6.');
    await open(page, '#/openings?side=black');
    await shows(page, '1 due, 0 new.');
    await page.locator('.lapse').waitFor();
    await link(page, 'Drill').click();
    await answer();
    await link(page, 'Play from here').click();
    assert.ok(await page.getByRole('dialog').getByLabel('Black', { exact: true }).isChecked());
  }));
