import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { after, before, test } from 'node:test';
import { encloses, scrolls } from './support/layout.mjs';
import { pgn } from './support/mock.mjs';
import { gameLink, move, says, viewing } from './support/review.mjs';
import { SAMPLE, button, centre, download, drag, link, open, pick, reaches, restore, reviewed, shows, startSite, type } from './support/site.mjs';

let site;
before(async () => (site = await startSite()));
after(() => site.stop());

const movetext = (text) => text.split('\n\n')[1].replaceAll('\n', ' ');
const listed = async (page) => (await page.locator('.move .san').allInnerTexts()).join(' ');
const isSaved = (page) => shows(page, 'It is saved, under Study.');
const tool = async (page, name) => {
  await button(page, 'More tools').click();
  await page.getByRole('dialog').getByText(name, { exact: true }).click();
};

test('a first save that a reload cuts off is made after it', () =>
  site.visit('#/study', async (page) => {
    await link(page, 'New analysis').click();
    await page.locator('.board').waitFor();
    // A transaction that never ends keeps the page's own writes waiting.
    await page.evaluate(() => new Promise((resolve) => {
      indexedDB.open('whiteout').onsuccess = ({ target: { result: database } }) => {
        const names = [...database.objectStoreNames];
        const store = database.transaction(names, 'readwrite').objectStore(names[0]);
        const hold = () => (store.count().onsuccess = hold);
        resolve(void hold());
      };
    }));
    await type(page, 'e4');
    await page.waitForFunction(() => JSON.parse(history.state).unsaved?.includes('e4'));
    await page.reload();
    await isSaved(page);
    await link(page, 'Study').click();
    await link(page, /1\. e4/).waitFor();
  }));

test('an analysis is saved as it is made, and comes through export and import as the same tree', async () => {
  let exported;
  await site.visit('#/analysis', async (page) => {
    await type(page, '1. e4 e5 2. Nf3');
    await page.getByLabel('Your note on').fill('Out it comes');
    await button(page, 'Good move').click();
    await drag(page, 'f3e5', 'right');
    await isSaved(page);
    await page.reload();
    await move(page, 'e4').click();
    await type(page, 'c5');
    await button(page, 'Move line up').click();
    await type(page, 'h4');
    await page.keyboard.press('Control+z');
    await button(page, 'Undo').click();
    await button(page, 'Redo').click();
    await page.getByText('Players, event and result').click();
    await page.getByLabel('Title').fill('Open games');
    await page.keyboard.press('Enter');
    await isSaved(page);
    await link(page, 'Study').click();
    await page.getByLabel('Search').fill('comes');
    await page.getByRole('link', { name: 'Open games' }).click();
    exported = await download(page, 'Export PGN');
    assert.equal(movetext(exported), '1. e4 c5 (1... e5 2. Nf3 $1 { Out it comes [%cal Gf3e5] }) *');
  });
  await site.visit('#/study', async (page) => {
    await pick(page, 'Import a PGN file', 'Lesson 1.pgn', exported);
    await page.getByRole('heading', { name: 'Lesson 1' }).waitFor();
    await page.reload();
    await page.getByRole('link', { name: 'Open games' }).waitFor();
    assert.equal(await download(page, 'Export PGN'), exported);
  });
});

test('two tabs add to one analysis, and Analyse returns to it', () =>
  site.visit('#/analysis', async (page) => {
    await type(page, 'd4');
    await isSaved(page);
    const other = await page.context().newPage();
    await other.goto(page.url().replace(/\?.*/, ''));
    await type(other, 'c4');
    await move(page, 'c4').waitFor();
    await type(page, 'd5');
    await move(other, 'd5').waitFor();
    await button(other, 'First position').click();
    await link(other, 'New analysis').click();
    await move(other, 'd5').waitFor({ state: 'detached' });
  }));

test('on a phone, an analysis that begins under Details is still there when they close', () =>
  site.visit('#/analysis?fen=4k3/8/8/8/8/8/8/R3K3_w_-_-_0_1', async (page) => {
    await button(page, 'Details').tap();
    await page.getByLabel('Your note on').fill('Cut him off');
    await isSaved(page);
    await button(page, 'Close').tap();
    await page.waitForFunction(() => !JSON.parse(history.state).shows_details);
    await page.reload();
    await page.locator('.note', { hasText: 'Cut him off' }).waitFor();
  }, { viewport: { width: 390, height: 664 }, hasTouch: true }));

test('a game from a score sheet is typed, corrected early on, and saved for review', () =>
  site.visit('#/analysis', async (page) => {
    await type(page, 'e4 e6 Bc4 Nc6 Qh9 Nf6');
    assert.equal(await page.getByLabel('Type a move').inputValue(), 'Qh9 Nf6');
    await type(page, 'Qh5 Nf6 Qxf7');
    await move(page, 'e6').click();
    await button(page, 'Correct this move').click();
    await type(page, 'e5');
    await move(page, 'Qxf7#').waitFor();
    assert.equal(await listed(page), 'e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#');
    await tool(page, 'Save as a game');
    await button(page, 'I played White').click();
    await page.waitForURL(/library\?game=/);
    await reviewed(page);
    await move(page, 'Nf6').click();
    await says(page, 'Blunder');
  }));

test('an engine line is previewed, and added with a tap', () =>
  site.visit('#/analysis?fen=6k1/5ppp/8/8/8/8/r7/1R4K1_w_-_-_0_1', async (page) => {
    await page.getByLabel('Number of lines').selectOption('2');
    await page.getByLabel('Think without a limit').check();
    await page.locator('.line', { hasText: 'M1' }).waitFor();
    assert.equal(await page.locator('.line').count(), 2);
    await button(page, 'Preview this line').first().click();
    await reaches(page, '1R4k1');
    assert.equal(await listed(page), '');
    await button(page, 'Add this line').first().click();
    await move(page, 'Rb8#').waitFor();
  }));

test('a position is set up by tap and by drag, says what is wrong with it, and is played out', () =>
  site.visit('#/editor', async (page) => {
    await button(page, 'Clear').tap();
    await shows(page, 'White needs a king.');
    assert.ok(await button(page, 'Play').isDisabled());
    for (const [piece, squares] of [['White king', ['a1', 'g6']], ['Black king', ['h8']], ['White pawn', ['c4']]]) {
      await button(page, piece).tap();
      for (const square of squares) await page.touchscreen.tap(...(await centre(page, square)));
    }
    await button(page, 'White rook').hover();
    await page.mouse.down();
    await page.mouse.move(...(await centre(page, 'a8')), { steps: 3 });
    await page.mouse.up();
    await shows(page, 'Black is in check but is not to move.');
    await page.waitForURL(/fen=R6k/);
    await page.reload();
    await reaches(page, 'R6k/8/6K1/8/2P5');
    await drag(page, 'a8a1');
    await page.mouse.move(...(await centre(page, 'c4')));
    await page.mouse.down();
    await page.mouse.move(195, 600, { steps: 3 });
    await page.mouse.up();
    await reaches(page, '7k/8/6K1/8/8/8/8/R7 w');
    assert.ok(encloses({ x: 0, y: 0, width: 390, height: 664 }, await button(page, 'Play').boundingBox()) && !(await scrolls(page)));
    await button(page, 'Save').dblclick();
    await button(page, 'Play').tap();
    await button(page, 'Start game').tap();
    await drag(page, 'a1a8');
    await shows(page, 'Checkmate');
    await open(page, '#/study');
    await page.getByRole('link', { name: 'A position with White to move' }).waitFor();
  }, { viewport: { width: 390, height: 664 }, hasTouch: true }));

test('a study becomes a collection, which is ordered, deleted, brought back and backed up', async () => {
  let backup;
  const titles = (page) => page.locator('.entries :is(.title, .detail)').allInnerTexts();
  await site.visit('#/study', async (page) => {
    await page.getByLabel('Link to a public lichess study').fill('lichess.org/study/studyAAA');
    await button(page, 'Import').dblclick();
    await shows(page, '2 items');
    await button(page, 'Move down').first().click();
    await page.locator('.entries li:first-child', { hasText: 'Two' }).waitFor();
    await page.getByLabel('Name', { exact: true }).fill('Club <b>night');
    await page.keyboard.press('Enter');
    await page.getByRole('heading', { name: 'Club <b>night' }).waitFor();
    await pick(page, 'Import a PGN file', 'more.pgn', `${pgn({ Event: 'Bad' }, 'e4 Qe3')}${pgn({ ChapterName: 'Three', Result: '*' }, 'c4')}`);
    await shows(page, 'more.pgn: 1 game could not be read');
    await button(page, 'Delete').click();
    await page.getByText('Recently deleted').click();
    await button(page, 'Bring back').click();
    await shows(page, '3 items');
    await link(page, 'Library').click();
    backup = await download(page, 'Back up');
  });
  await site.visit('#/library', async (page) => {
    await restore(page, backup);
    await shows(page, 'The backup is restored');
    await link(page, 'Study').click();
    await page.getByRole('link', { name: 'Club <b>night' }).click();
    await shows(page, '3 items');
    assert.deepEqual(await titles(page), ['Two', 'One', 'Three']);
  });
});

test('the library is searched by a note and by a position, and what is found can be collected', () =>
  site.visit('#/library', async (page) => {
    await restore(page, SAMPLE);
    await page.locator('.shelf a').first().click();
    await button(page, 'Notes').click();
    await button(page, 'Last position').click();
    await page.getByLabel('Your note on').fill('Zugzwang at last');
    await shows(page, 'Your notes are saved.');
    const fen = await page.locator('.board').getAttribute('data-fen');
    await tool(page, 'Find in my games');
    await shows(page, '1 of 12 games');
    await page.locator('.shelf a').click();
    await reaches(page, fen);
    await link(page, 'Library').click();
    await page.getByLabel('Search', { exact: true }).fill('zugzwang');
    await shows(page, '1 of 12 games');
    await button(page, 'Select').click();
    await page.getByLabel('Select all').check();
    await button(page, 'Collect').click();
    await page.getByLabel('Name of a new collection').fill('Endings');
    await page.keyboard.press('Enter');
    await shows(page, 'Added to Endings.');
  }));

test('a link opens inside a variation, and has notes only if they were chosen', () =>
  viewing(site, gameLink('1. e4 {Secret} e5 (1... c5 2. Nf3) 2. Bc4 *'), async (page) => {
    await move(page, 'Nf3').click();
    const other = await page.context().newPage();
    for (const [choice, notes] of [['Only the moves', 0], ['With my notes and variations', 1]]) {
      await page.bringToFront();
      await button(page, 'Copy link').click();
      await button(page, choice).click();
      await shows(page, notes ? 'with your notes' : 'and no notes');
      const address = await page.evaluate(() => navigator.clipboard.readText());
      await other.goto('about:blank');
      await other.goto(address);
      await other.locator('.move[aria-current]', { hasText: 'Nf3' }).waitFor();
      assert.equal(await other.getByText('Secret').count(), notes);
    }
  }, { permissions: ['clipboard-read', 'clipboard-write'] }));

test('a diagram is saved as SVG and as PNG, and the printed game has its notes and diagrams', () =>
  viewing(site, gameLink('1. f3 {Risky <b>} e5 2. g4 Qh4# 0-1'), async (page) => {
    const saved = async (name) => readFile(await (await Promise.all([page.waitForEvent('download'), tool(page, name)]))[0].path());
    const svg = String(await saved('Diagram as SVG'));
    assert.deepEqual([svg.match(/<use href="#/g).length, svg.includes('id="wk"')], [32, true]);
    const png = (await saved('Diagram as PNG')).toString('base64');
    // The middle of the black queen on d8, and of the empty d5.
    const brightness = await page.evaluate(async (data) => {
      const pen = new OffscreenCanvas(800, 800).getContext('2d');
      pen.drawImage(await createImageBitmap(await (await fetch(`data:image/png;base64,${data}`)).blob()), 0, 0);
      return [55, 350].map((y) => pen.getImageData(350, y, 1, 1).data[0]);
    }, png);
    assert.ok(brightness[0] < 80 && brightness[1] > 200, String(brightness));

    await page.evaluate(() => dispatchEvent(new Event('beforeprint')));
    await page.emulateMedia({ media: 'print' });
    assert.match(await page.locator('.printout').innerText(), /Risky <b>.*g4\?\? Blunder/s);
    assert.ok((await page.locator('figcaption').allInnerTexts()).includes('After 2. g4'));
    assert.ok(await page.locator('.board').isHidden());
  }));
