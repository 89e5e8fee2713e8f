import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { after, before, test } from 'node:test';
import { OPERA, pgn } from './support/mock.mjs';
import { move, says } from './support/review.mjs';
import { ROOT, button, clickMove, download, link, reaches, reviewed, shows, startSite, submit, type } from './support/site.mjs';

let site;
before(async () => (site = await startSite()));
after(() => site.stop());

const reviewing = (text, use, options) =>
  site.visit('#/review', async (page) => {
    await submit(page, text);
    await reviewed(page);
    await use(page);
  }, options);

const exported = (page) => download(page, 'Export PGN');

test('the page and the command line write the same annotated game, at each effort', () => {
  const input = pgn({}, OPERA);
  const native = (effort) => String(execFileSync(`${ROOT}target/debug/whiteout`, ['review', '-', '--effort', effort, '--pgn'], { input }));
  return reviewing(input, async (page) => {
    assert.equal(await exported(page), native('standard'));
    await page.getByLabel('quick').check();
    await page.locator('main[aria-busy=true]').waitFor();
    await reviewed(page);
    assert.equal(await exported(page), native('quick'));
  });
});

test('a turning point is explained, with its sign on the board and the clocks', () =>
  reviewing('https://lichess.org/abcdEFGH', async (page) => {
    await page.locator('.turning-points button', { hasText: 'Nf6' }).click();
    await says(page, /threat of Qxf7#.*within 1 second/s);
    await page.locator('.board .badge.blunder').waitFor();
    assert.equal(await page.locator('.top-player .clock').innerText(), '4:56');
  }));

test('keys and the graph move through the game', () =>
  reviewing(pgn({}), async (page) => {
    await page.keyboard.press('ArrowRight');
    await shows(page, 'Masters have played it');
    await page.keyboard.press('ArrowDown');
    await shows(page, 'Checkmate.');
    await page.locator('.graph').click({ position: { x: 2, y: 20 } });
    await reaches(page, 'rnbqkbnr/pppppppp/8/8/8');
    await page.getByLabel('Engine lines').check();
    await page.locator('.line:enabled').nth(2).waitFor();
    await button(page, 'How moves are graded').click();
    await shows(page, 'Loses 15 points or more.');
  }));

test('a move of your own is graded, also after the last one, and the game is one click away', () =>
  reviewing('1. e4 e5 2. Nf3 Nc6 *', async (page) => {
    await move(page, 'Nf3').click();
    await clickMove(page, 'd8h4');
    await says(page, /Blunder.*Nxh4 wins the queen/s);
    await button(page, 'Back to the game').click();
    await page.keyboard.press('ArrowDown');
    await reaches(page, 'r1bqkbnr/pppp1ppp/2n5');
    await clickMove(page, 'f1b5');
    await shows(page, 'Ruy Lopez');
    assert.equal(await page.locator('.variation').count(), 2);
    const line = execFileSync(`${ROOT}target/debug/whiteout`, ['import', '-', '--json'], { input: await exported(page) });
    assert.equal(JSON.parse(line).plies, 4);
  }));

test('a link carries the game and the move, and imported HTML stays text', () => {
  const html = '<img src=x onerror=window.hit=1>';
  return reviewing(`[White "${html}"]\n1. e4 {${html}} e5 *`, async (page) => {
    await move(page, 'e4').click();
    await button(page, 'Copy link').click();
    await button(page, 'With my notes and variations').click();
    await shows(page, 'Link copied');
    const address = await page.evaluate(() => navigator.clipboard.readText());
    await page.goto('about:blank');
    await page.goto(address);
    assert.equal(await page.locator('.note').innerText(), html);
    assert.equal(await page.locator('.bottom-player .name').innerText(), html);
    assert.equal(await page.locator('img').count(), 0);
  }, { permissions: ['clipboard-read', 'clipboard-write'] });
});

test('without the book the review says so and goes on', async () => {
  site.missing.add('/book/masters.book');
  await reviewing(pgn({}), (page) => shows(page, 'The opening book could not be loaded'));
});

test('leaving in the middle of a review leaves the engine free to play', () =>
  site.visit('#/review', async (page) => {
    await submit(page, pgn({}, OPERA));
    await page.getByLabel('deep').check();
    await link(page, 'Play').click();
    await shows(page, 'Your move');
    await clickMove(page, 'e2e4');
    await shows(page, 'Whiteout played 1...');
  }));

test('an error can be tried again inside the review, and played on from', () =>
  reviewing(pgn({}), async (page) => {
    await button(page, 'Retry move 3').click();
    await type(page, 'a6');
    await shows(page, 'Not this one');
    await says(page, 'Qxf7#');
    await button(page, 'Try again').click();
    await type(page, 'g6');
    await shows(page, 'Correct');
    await link(page, 'Play from here').click();
    await button(page, 'Start game').click();
    await reaches(page, 'r1bqkbnr/pppp1ppp/2n5/4p2Q');
  }));
