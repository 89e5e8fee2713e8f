// The player's own notes on the review screen, and which games are stored.

import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { pgn } from './support/mock.mjs';
import { gameLink, isAt, move, says, viewing } from './support/review.mjs';
import { SAMPLE, button, clickMove, download, drag, open, reaches, restore, reviewed, shows, startSite } from './support/site.mjs';

let site;
before(async () => (site = await startSite()));
after(() => site.stop());

const ANNOTATED = '[Coach "Bo"]\n1. e4 {Whiteout: Book. This puts a pawn in the centre.} {Ask on Friday [%cal Yd2d4]} e5 $5 (1... c5 {sharper}) 2. Nf3 *';
const note = (page) => page.getByLabel(/^Your note on/);
const isStored = (page) => page.waitForURL(/#\/library\?game=/);

/** All the values in one of the browser's tables. */
const table = (page, name) =>
  page.evaluate(async (store) => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await done(indexedDB.open('whiteout'));
    const values = await done(database.transaction(store).objectStore(store).getAll());
    database.close();
    return values;
  }, name);

test("a game's notes, glyphs, arrows, variations and tags are shown and exported, without an older review", () =>
  viewing(site, gameLink(ANNOTATED, 'ply=1'), async (page) => {
    assert.equal(await page.locator('.note').innerText(), 'Ask on Friday');
    await page.locator('.shapes .yellow').waitFor({ state: 'attached' });
    await move(page, 'e5!?').waitFor();
    await page.locator('.variation', { hasText: 'sharper' }).waitFor();
    await page.getByText('About this game').click();
    await page.locator('.tags dd', { hasText: 'Bo' }).waitFor();
    const exported = (await download(page, 'Export PGN')).replace(/\s+/g, ' ');
    for (const part of ['[Coach "Bo"]', 'Ask on Friday [%cal Yd2d4]', 'e5 $5', '(1... c5 { sharper }']) assert.ok(exported.includes(part), part);
    assert.equal(exported.match(/Whiteout:/g).length, 3);
  }));

test('a game from a link is only viewed, also with a move tried in it, until it is saved', () =>
  viewing(site, gameLink(pgn({}), 'ply=1'), async (page) => {
    await clickMove(page, 'c7c5');
    await says(page, '1... c5');
    await page.waitForFunction(() => JSON.parse(history.state).line.length === 1);
    await page.reload();
    await says(page, '1... c5');
    await reviewed(page);
    assert.deepEqual(await table(page, 'games'), []);

    await button(page, 'Save').click();
    await button(page, 'I played Black (icefox)').click();
    await isStored(page);
    const games = await table(page, 'games');
    assert.equal(games.length, 1);
    assert.match(games[0], /1\.\.\. c5/);
    assert.doesNotMatch(games[0], /Whiteout/);
    await open(page, gameLink(pgn({})));
    await isStored(page);
    await page.locator('.variation').waitFor();
    await page.locator('.files.flipped').waitFor();
  }));

test('a note saves the game, and two tabs keep each other’s notes', () =>
  viewing(site, gameLink(pgn({}), 'ply=1'), async (page) => {
    await button(page, 'Notes').click();
    await note(page).pressSequentially('Two  words <b>');
    assert.equal(await note(page).inputValue(), 'Two  words <b>');
    await isStored(page);
    await shows(page, 'Your notes are saved.');

    const other = await page.context().newPage();
    await other.goto(page.url());
    await button(other, 'Notes').click();
    await button(other, 'Interesting move').click();
    await drag(other, 'd2d4', 'right');
    await page.locator('.shapes .green').first().waitFor({ state: 'attached' });
    await move(page, 'e4!?').waitFor();
    await move(page, 'e5').click();
    await note(page).fill('Solid');
    await other.locator('.remark', { hasText: 'Solid' }).waitFor();
    const [stored] = await table(page, 'games');
    assert.match(stored.replace(/\s+/g, ' '), /1\. e4 \$5 \{ Two words <b> \[%cal Gd2d4\] \} 1\.\.\. e5 \{ Solid \}/);
  }));

test('a variation can be moved up and deleted, and the deletion undone', () =>
  viewing(site, gameLink('1. e4 e5 (1... c5) (1... e6 {French} 2. d4) *'), async (page) => {
    await button(page, 'Notes').click();
    await move(page, 'e5').click();
    assert.ok(await button(page, 'Delete from here').isDisabled());
    await move(page, 'e6').click();
    await button(page, 'Move line up').click();
    await page.locator('.variation:has-text("French") + .variation').waitFor();
    await button(page, 'Delete from here').click();
    await move(page, 'e6').waitFor({ state: 'detached' });
    await button(page, 'Undo').click();
    await page.locator('.variation', { hasText: /French.*d4/ }).waitFor();
  }));

test('a reload, and Back from another screen, return to the same move', () =>
  viewing(site, gameLink(pgn({})), async (page) => {
    await move(page, 'Qh5').click();
    await isAt(page, 5);
    await page.waitForFunction(() => JSON.parse(history.state).searches);
    await page.reload();
    await says(page, '3. Qh5');
    await open(page, '#/analysis');
    await says(page, 'Analysis board');
    await clickMove(page, 'd2d4');
    await page.waitForFunction(() => JSON.parse(history.state).line.length === 1);
    await page.reload();
    await reaches(page, 'rnbqkbnr/pppppppp/8/8/3P4');
    await move(page, 'd4').waitFor();
    await page.goBack();
    await says(page, '3. Qh5');
  }));

test('a review that the first release stored is upgraded when it is opened', () =>
  site.visit('#/library', async (page) => {
    await restore(page, SAMPLE);
    await page.locator('a[href*="library?game="]').first().click();
    await page.locator('.moves .badge').first().waitFor();
    await reviewed(page);
    const upgraded = async () => (await table(page, 'reviews')).some((review) => review.startsWith('review 2 '));
    for (let tries = 0; tries < 300 && !(await upgraded()); tries += 1) await page.waitForTimeout(100);
    assert.ok(await upgraded());
  }));
