import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { pgn } from './support/mock.mjs';
import { button, link, reaches, reviewed, shows, skip, skippableTime, startSite, submit } from './support/site.mjs';

let site;
before(async () => (site = await startSite()));
after(() => site.stop());

const opens = (page) => page.locator('.move', { hasText: 'Qxf7#' }).waitFor();
const rows = (page) => page.locator('.game-row');
const file = (name, buffer) => ({ name, mimeType: 'application/octet-stream', buffer });

test('every kind of link to one game opens its review', () =>
  site.visit('#/review', async (page) => {
    for (const text of [
      'https://lichess.org/abcdEFGH',
      'Look at this! hu.lichess.org/abcdEFGH1234',
      'https://lichess.org/study/studyAAA/chapter1',
      'https://lichess.org/broadcast/cup/round-1/roundAAA/boardAAA',
      'https://www.chess.com/de/analysis/game/live/900001?tab=review&username=Frost-Bite',
      'Check out this #chess game: nobody vs Sleet99 - https://www.chess.com/live/game/110001',
      pgn({}),
    ]) {
      await submit(page, text);
      await opens(page);
      await page.goBack();
    }
    await submit(page, 'https://lichess.org/abcdEFGH/black#2');
    await reaches(page, 'rnbqkbnr/pppp1ppp/8/4p3/4P3');
    assert.equal(await page.locator('.bottom-player .name').innerText(), 'icefox');
    assert.equal(site.mostAtOnce, 1);
  }));

test('a link opens at the move or the position that it names', () =>
  site.visit('#/review', async (page) => {
    for (const [text, fen] of [
      ['https://lichess.org/study/studyAAA/chapter1#3', 'rnbqkbnr/pppp1ppp/8/4p3/2B1P3'],
      ['https://www.chess.com/analysis/game/live/110001?username=sleet99&move=0', 'rnbqkbnr/pppppppp/8/8/4P3'],
      ['https://lichess.org/editor/6k1/5ppp/8/8/8/8/8/R5K1_w_-_-_0_1', '6k1/5ppp/8/8/8/8/8/R5K1'],
    ]) {
      await submit(page, text);
      await reaches(page, fen);
      await page.goBack();
    }
  }));

test('a player who is looked up stays somebody else, and nothing is kept unasked', () =>
  site.visit('#/review', async (page) => {
    await submit(page, 'https://lichess.org/@/snow_owl');
    await rows(page).first().click();
    await reviewed(page);
    await link(page, 'Library').click();
    await page.getByLabel('Your lichess name').waitFor();
    assert.equal(await rows(page).count(), 0);
    await link(page, 'Review').click();
    await button(page, 'Add these to my library').click();
    await shows(page, '29 games added to your library. Not added: 1 cannot be reviewed.');
    await link(page, 'Library').click();
    await shows(page, '29 games');
    assert.equal(await page.locator('.result[data-result=Won]').count(), 0);
    await link(page, 'Review').click();
    await button(page, 'This is me').click();
    await shows(page, 'snow_owl is now your account on lichess');
    await link(page, 'Library').click();
    await link(page, 'snow_owl').waitFor();
    await page.locator('.result[data-result=Won]').first().waitFor();
  }));

test('a FEN opens the analysis board', () =>
  site.visit('#/review', async (page) => {
    await submit(page, '6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1');
    await page.locator('.line', { hasText: 'M1' }).click();
    await shows(page, 'Checkmate.');
  }));

test('a lichess name gives a list with filters and more, which is still there after a review', () =>
  site.visit('#/review', async (page) => {
    await submit(page, 'snow_owl');
    await button(page, 'lichess').click();
    await shows(page, '30 games, 1 cannot be reviewed');
    await shows(page, 'the variant crazyhouse is not supported');
    assert.match(await rows(page).first().innerText(), /Won\s+icefox \(1498\)\s+5\+0 rapid\s+Bishop's Opening\s+2025-12-30/);
    await button(page, 'More games').click();
    await shows(page, '45 games');
    await button(page, 'More games').waitFor({ state: 'detached' });
    await page.getByLabel('Result').selectOption('Lost');
    await page.getByLabel('Speed').selectOption('Rapid');
    await shows(page, '7 of 45 games');
    await rows(page).first().click();
    await opens(page);
    assert.equal(await page.locator('.bottom-player .name').innerText(), 'snow_owl');
    await page.goBack();
    await button(page, 'snow_owl on lichess').waitFor();
    await shows(page, '7 of 45 games');
    assert.equal(site.asked.length, 2);
  }));

test('a chess.com profile gives a list, month by month', () =>
  site.visit('#/review', async (page) => {
    await submit(page, 'https://www.chess.com/member/Sleet99');
    await shows(page, '12 games');
    site.services.fail('2025/09', 404);
    assert.match(await rows(page).first().innerText(), /Lost\s+Frost-Bite \(900\)\s+10\+0 rapid\s+Bishops Opening\s+2025-11-02/);
    await button(page, 'More games').click();
    await shows(page, 'the variant bughouse is not supported');
    assert.equal(site.mostAtOnce, 1);
  }));

test('a bare chess.com link asks for a name once, then remembers it', () =>
  site.visit('#/review', async (page) => {
    await submit(page, 'https://www.chess.com/game/live/900001');
    await page.locator('#player').fill('Sleet99');
    await button(page, 'Find the game').click();
    await opens(page);
    assert.deepEqual(site.asked.map((path) => path.split('/games/')[1]), ['archives', '2025/11', '2025/10', '2025/09']);
    await page.goBack();
    await submit(page, 'chess.com/live/game/110003');
    await opens(page);
    await page.goBack();
    await submit(page, 'https://www.chess.com/game/daily/110003');
    await shows(page, "That game is not in Sleet99's archives");
    await page.locator('#player').waitFor();
  }));

test('studies and broadcasts list their games, and a running one is refused', () =>
  site.visit('#/review', async (page) => {
    await submit(page, 'https://lichess.org/study/studyAAA');
    await shows(page, 'Games in the study');
    assert.equal(await rows(page).count(), 2);
    await submit(page, 'https://lichess.org/broadcast/cup/round-1/roundAAA');
    await page.locator('.game-row:disabled', { hasText: 'still being played' }).waitFor();
  }));

test('files come by picker or drop, and a bad game does not hide the others', () =>
  site.visit('#/review', async (page) => {
    const text = pgn({ White: 'Wieża' }) + pgn({}, 'e4 e5 Qh6') + pgn({});
    await page.locator('input[type=file]').setInputFiles(file('club.pgn', Buffer.from(`\ufeff${text}`, 'utf16le')));
    await shows(page, 'line 13: 2. Qh6 is not legal here');
    await shows(page, 'Wieża');
    await page.locator('input[type=file]').setInputFiles(file('games.zip', Buffer.from('PK\x03\x04')));
    await shows(page, 'games.zip cannot be read: it is a zip archive');
    await page.evaluate((text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], 'one.pgn'));
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
    }, pgn({}));
    await opens(page);
  }));

test('a bad file does not discard the others, and warnings are shown', () =>
  site.visit('#/review', async (page) => {
    const doubtful = pgn({ Black: 'Second' }).replace('"1-0"', '"0-1"');
    const texts = { 'a.pgn': pgn({}), 'b.zip': 'PK\x03\x04', 'c.txt': 'Shopping list', 'd.pgn': doubtful + pgn({ Black: 'Third' }) };
    await page.locator('input[type=file]').setInputFiles(Object.entries(texts).map(([name, text]) => file(name, Buffer.from(text))));
    await shows(page, '3 games, 1 with a warning');
    for (const text of ['b.zip cannot be read', 'No game was found in c.txt', 'Warning: the Result tag says 0-1']) await shows(page, text);
    await button(page, 'Add these to my library').click();
    await shows(page, 'Are you snow_owl?');
    await button(page, 'This is me').click();
    await shows(page, 'Marked as yours: 3 games.');
    await button(page, 'Add these to my library').click();
    await shows(page, '0 games added to your library. Not added: 3 already there.');
    await submit(page, doubtful);
    await opens(page);
    await shows(page, 'About this game: the Result tag says 0-1');
  }));

/** A script that presses Cancel as soon as the progress matches `pattern`, however busy the machine is. */
const cancelAt = (pattern) => {
  const observer = new MutationObserver(() => {
    if (!new RegExp(pattern).test(document.querySelector('.working')?.textContent)) return;
    observer.disconnect();
    document.querySelector('.working button').click();
  });
  observer.observe(document.body, { subtree: true, childList: true, characterData: true });
};

test('reading a file and adding its games can be cancelled, and keep what they have', () =>
  site.visit('#/review', async (page) => {
    const games = (count) => file('many.pgn', Buffer.from(Array.from({ length: count }, (_, index) => pgn({ Black: `p${index}` })).join('')));
    await page.locator('#source').waitFor();
    await page.evaluate(cancelAt, ': [1-9]\\d+ games so far');
    // A file that has begun to give games, and never ends.
    await page.evaluate((text) => {
      const pull = (controller) => controller.enqueue(new TextEncoder().encode(text.repeat(5000)));
      File.prototype.stream = () => new ReadableStream({ pull });
    }, pgn({}));
    await page.locator('input[type=file]').setInputFiles(games(1));
    await shows(page, 'The reading was stopped');
    await rows(page).first().waitFor();

    await page.evaluate(() => delete File.prototype.stream);
    await page.locator('input[type=file]').setInputFiles(games(1000));
    await page.getByText('1000 games', { exact: true }).waitFor();
    await page.evaluate(cancelAt, 'of 1000 games');
    await button(page, 'Add these to my library').click();
    await shows(page, /[24]00 games added to your library. Not added: [68]00 left when it stopped./);
    await button(page, 'Add these to my library').click();
    await shows(page, /[68]00 games added to your library. Not added: [24]00 already there./);
  }));

test('every failure says what is wrong', () =>
  site.visit('#/review', async (page) => {
    for (const [text, message] of [
      ['', 'Paste a link'],
      ['what a lovely day', 'No game was found in the text'],
      ['1. e4 e5 2. Nf3 Nf3', 'line 1: 2... Nf3 is not legal here'],
      ['8/8/8/8/8/8/8/K7 w - - 0 1', 'Black has 0 kings'],
      ['https://example.org/game/1', 'Only links to lichess and chess.com'],
      ['https://lichess.org/training', 'not a game, a study, a broadcast or a player'],
      ['https://lichess.org/missing1', 'lichess has no game missing1'],
      ['https://lichess.org/running1', 'still being played'],
      ['https://lichess.org/atomic11', 'the variant atomic is not supported'],
      ['https://lichess.org/study/privateA', 'no public study'],
      ['https://lichess.org/broadcast/cup/round-2/loginAAA', 'only with a login'],
      ['https://lichess.org/@/closed', 'account closed is closed'],
      ['https://www.chess.com/analysis/game/pgn/4aBcDeFg12', 'does not publish saved analyses'],
      ['https://lichess.org/@/nobody', 'lichess has no player called nobody'],
      ['https://lichess.org/@/unlisted', 'unlisted exists, but lichess will not list the games'],
      ['https://lichess.org/@/garbled', 'cut short or cannot be read'],
      ['https://lichess.org/@/broken', 'error 500'],
      ['https://www.chess.com/game/computer/123456', 'games against its bots'],
      ['https://www.chess.com/member/nobody', 'chess.com has no player called nobody'],
      ['https://www.chess.com/member/newcomer', 'newcomer has no finished games'],
      ['https://www.chess.com/member/gone', 'gone for good'],
      ['https://www.chess.com/member/private', 'without a login'],
    ]) {
      await submit(page, text);
      await page.getByRole('alert').filter({ hasText: message }).waitFor();
    }
    await page.locator('[data-state=ready]').waitFor();
    await page.context().setOffline(true);
    await submit(page, 'https://lichess.org/abcdEFGH');
    await shows(page, 'lichess could not be reached');
  }));

test('after a 429 that site is left alone for a minute, and then the look-up goes on', () =>
  site.visit('#/review', async (page) => {
    site.services.fail('lichess', 429);
    await submit(page, 'https://lichess.org/@/snow_owl');
    await shows(page, /Going on in \d+ s/);
    await submit(page, 'https://www.chess.com/member/nobody');
    await shows(page, 'chess.com has no player');
    await submit(page, 'https://lichess.org/abcdEFGH');
    await shows(page, 'lichess is limiting requests');
    assert.equal(site.asked.filter((path) => path.startsWith('/lichess')).length, 1);
    await skip(page, 60);
    await opens(page);
  }, { before: skippableTime }));

test('a slow request can be cancelled', () =>
  site.visit('#/review', async (page) => {
    await Promise.all([page.waitForRequest(/slow/), submit(page, 'https://lichess.org/@/slow')]);
    await Promise.all([page.waitForEvent('requestfailed'), button(page, 'Cancel').click()]);
    await submit(page, 'https://lichess.org/abcdEFGH');
    await opens(page);
  }));

test('a damaged link is reported', () => site.visit('#/review?pgn=W0V2ZW50', (page) => shows(page, 'damaged or cut short')));

test('a link or a game that another app shares is opened, once', async () => {
  for (const share of [
    { title: 'A game', text: 'Look at this', url: 'https://lichess.org/abcdEFGH' },
    { text: 'Check out this #chess game: Sleet99 vs nobody - https://www.chess.com/live/game/110001' },
    { text: pgn({}), url: 'https://example.org/' },
  ]) {
    await site.visit(`?${new URLSearchParams(share)}`, async (page) => {
      await opens(page);
      assert.equal(new URL(page.url()).search, '');
    });
  }
});

test('files that the system opens with the site are listed', () =>
  site.visit('', async (page) => {
    await page.waitForFunction(() => window.launch);
    await page.evaluate((text) => {
      const good = { name: 'a.pgn', getFile: async () => new File([text], 'a.pgn') };
      window.launch({ files: [good, { name: 'moved.pgn', getFile: () => Promise.reject(new Error()) }] });
    }, pgn({}));
    await shows(page, 'moved.pgn cannot be read');
    await rows(page).click();
    await opens(page);
  }, { before: () => Object.defineProperty(window, 'launchQueue', { value: { setConsumer: (launch) => (window.launch = launch) } }) }));

test('one tap opens what is on the clipboard', () =>
  site.visit('#/review', async (page) => {
    await page.locator('#source').click();
    await page.evaluate(() => navigator.clipboard.writeText('https://lichess.org/abcdEFGH'));
    await button(page, 'Paste').click();
    await opens(page);
  }, { permissions: ['clipboard-read', 'clipboard-write'] }));
