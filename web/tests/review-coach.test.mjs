// The coach on the review screen: what it draws, shows and is asked.

import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { OPERA, pgn } from './support/mock.mjs';
import { gameLink, move, says, viewing } from './support/review.mjs';
import { button, clickMove, download, link, reaches, reviewed, shows, startSite, type } from './support/site.mjs';

let site;
before(async () => (site = await startSite()));
after(() => site.stop());

const BEFORE_NF6 = 'r1bqkbnr/pppp1ppp/2n5/4p2Q';
const AFTER_NF6 = 'r1bqkb1r/pppp1ppp/2n2n2/4p2Q';
const MATED = 'r1bqkb1r/pppp1Qpp';
const atTheBlunder = (use, options) => viewing(site, gameLink(pgn({}), 'ply=6'), use, options);
const mention = (page, text) => page.locator('.mention', { hasText: text }).first();

test('a reason draws itself, and a move in its sentence shows under the mouse', () =>
  atTheBlunder(async (page) => {
    await says(page, 'Qxf7#');
    await page.locator('.shapes .red').first().waitFor({ state: 'attached' });
    await page.locator('.mention').nth(1).hover();
    await reaches(page, BEFORE_NF6);
    assert.equal(await page.locator('.shapes > *').count(), 1);
    await page.mouse.move(0, 0);
    await reaches(page, AFTER_NF6);
  }));

test('a tap on a move in the sentence shows it until the next tap', () =>
  atTheBlunder(async (page) => {
    await mention(page, 'Qxf7#').tap();
    await page.locator('.shapes .blue').waitFor({ state: 'attached' });
    await page.locator('.mention').nth(1).tap();
    await reaches(page, BEFORE_NF6);
    await page.locator('.board').tap();
    await reaches(page, AFTER_NF6);
  }, { viewport: { width: 390, height: 664 }, hasTouch: true }));

test('lines are shown with captions, and are never listed or exported', () =>
  atTheBlunder(async (page) => {
    const [exported, sentence] = [await download(page, 'Export PGN'), await page.locator('.comment').innerText()];
    await page.locator('.demo').first().click();
    await reaches(page, MATED);
    assert.match(await page.locator('.comment').innerText(), /^2\/2 .*mate/is);
    await button(page, 'Previous').click();
    await says(page, '1/2');
    await button(page, 'Back to the game').click();
    assert.equal(await page.locator('.comment').innerText(), sentence);

    await page.locator('.demo').last().click();
    await says(page, /1\/\d/);
    await type(page, 'h3');
    await says(page, '4. h3');
    await button(page, 'Back to the game').click();
    await reaches(page, AFTER_NF6);
    assert.equal(await page.locator('.variation').count(), 0);
    assert.equal(await download(page, 'Export PGN'), exported);
  }));

test('"Why not this?" refutes the move that the player had in mind', () =>
  atTheBlunder(async (page) => {
    await button(page, 'Why not this?').click();
    await reaches(page, BEFORE_NF6);
    await clickMove(page, 'd8g5');
    await says(page, /3\.\.\. Qg5.*Blunder.*Qxf7|3\.\.\. Qg5.*Blunder.*Qxg5/s);
    await page.locator('.demo').first().waitFor();
    await button(page, 'Back to the game').click();
    await reaches(page, AFTER_NF6);
    assert.equal(await page.locator('.variation').count(), 0);
  }));

test('"What is the threat?" has an answer in a game, after its end and on the analysis board', () =>
  viewing(site, gameLink(pgn({}), 'ply=5'), async (page) => {
    await button(page, 'What is the threat?').click();
    await says(page, /What is the threat\?.*Qxf7#/s);
    await page.locator('.demo').first().click();
    await reaches(page, 'r1bqkbnr/pppp1Qpp');
    await move(page, 'Qxf7#').click();
    await button(page, 'What is the threat?').click();
    await says(page, /What is the threat\?.*over/s);
    await link(page, 'Analyse').click();
    await button(page, 'What is the threat?').click();
    await says(page, /What is the threat\?.*\bno\b/is);
  }));

test('the summary names the turning point, and links to practice', () =>
  viewing(site, gameLink(pgn({}), 'side=black'), async (page) => {
    const practice = await page.getByRole('link', { name: /^Practise/ }).getAttribute('href');
    assert.match(practice, /^#\/(train|puzzles)/);
    await mention(page, 'Nf6').click();
    await reaches(page, AFTER_NF6);
  }));

test('a guided review hides the answer, hints in steps, survives a reload and ends at the summary', () =>
  viewing(site, gameLink(pgn({}, OPERA), 'side=black'), async (page) => {
    await button(page, 'Guided review').click();
    await says(page, /Moment 1 of \d.*Find a better move/s);
    assert.equal(await page.locator('.mention, .demo, .shapes .green').count(), 0);
    const said = new Set();
    for (const step of ['Hint', 'Show the piece', 'Show the move']) {
      await button(page, step).click();
      said.add(await page.locator('.comment').innerText());
    }
    assert.equal(said.size, 3);
    await type(page, await page.locator('.mention').first().innerText());
    await says(page, 'Correct');
    await button(page, 'Next moment').click();
    await says(page, 'Moment 2 of');
    await page.waitForFunction(() => JSON.parse(history.state).guide.index === 1);
    await page.reload();
    await says(page, 'Moment 2 of');
    await reviewed(page);
    while (await button(page, 'Skip').count()) await button(page, 'Skip').click();
    await says(page, 'You solved 0 of');
    await button(page, 'Back to the summary').click();
    await says(page, 'Game review');
    assert.equal(await page.locator('.variation').count(), 0);
  }));

test('any move as good as the best is accepted, and the move of the game is not', () =>
  atTheBlunder(async (page) => {
    for (const [tried, answer] of [['Nf6', 'That was the move in the game'], ['g6', 'Correct'], ['Qe7', 'Correct']]) {
      await button(page, 'Retry').click();
      await type(page, tried);
      await says(page, answer);
      await button(page, 'Back to the review').click();
    }
    await shows(page, '3... Nf6');
  }));

test('the keyboard keeps its place when the buttons change', () =>
  atTheBlunder(async (page) => {
    await page.locator('.demo').first().press('Enter');
    await page.locator('.proofs :focus', { hasText: 'Back to the game' }).press('Enter');
    await page.locator('.demo:focus').waitFor();
    await button(page, 'Retry').press('Enter');
    await page.locator('.proofs :focus', { hasText: 'Hint' }).waitFor();
  }));
