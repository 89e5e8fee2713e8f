// The board under a finger and under a mouse.

import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { button, centre, drag, reaches, savedGame, shows, startSite } from './support/site.mjs';

let site;
before(async () => (site = await startSite()));
after(() => site.stop());

const PHONE = { hasTouch: true, isMobile: true, viewport: { width: 390, height: 664 } };
const BEFORE_PROMOTION = savedGame('e2e4 d7d5 e4d5 c7c6 d5c6 g8f6 c6b7 h7h6');

/** One finger comes down on the first square, slides over the others and lifts. */
async function slide(page, squares, beforeLifting = () => {}) {
  const session = await page.context().newCDPSession(page);
  for (const [index, square] of squares.split(' ').entries()) {
    const [x, y] = await centre(page, square);
    await session.send('Input.dispatchTouchEvent', { type: index ? 'touchMove' : 'touchStart', touchPoints: [{ x, y }] });
    await page.evaluate(() => new Promise(requestAnimationFrame));
  }
  await beforeLifting();
  await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
}

test('one drag promotes to any piece, and never scrolls the page', () =>
  site.visit('#/play', async (page) => {
    await page.locator('.board.movable').waitFor();
    await page.addStyleTag({ content: 'html, body { height: 300vh !important; overflow: auto !important; }' });
    for (const [path, move] of [['b7 a8', 'bxa8=Q'], ['b7 c8 c7 c6', 'bxc8=R']]) {
      await slide(page, path, () => page.locator('.promotion .pointed').waitFor());
      await page.locator('.move', { hasText: move }).waitFor({ state: 'attached' });
      await button(page, 'Take back').dispatchEvent('click');
      await reaches(page, 'rnbqkb1r/pP');
    }
    await slide(page, 'b7 a8 d5');
    await page.locator('.promotion').waitFor({ state: 'detached' });
    await slide(page, 'h2 h3 h6 h4');
    await shows(page, /(You played 5\. h4|Whiteout played 5)/);
    assert.equal(await page.evaluate(() => scrollY), 0);
  }, { ...PHONE, before: BEFORE_PROMOTION }));

test('a promotion by taps can be cancelled or chosen, and survives a reload', () =>
  site.visit('#/play', async (page) => {
    const tap = async (...squares) => {
      for (const square of squares) await page.touchscreen.tap(...(await centre(page, square)));
    };
    await page.locator('.board.movable').waitFor();
    await tap('b7', 'a8');
    await button(page, 'Promote to queen').waitFor();
    await tap('e4');
    await button(page, 'Promote to queen').waitFor({ state: 'detached' });
    await tap('b7', 'a8');
    await button(page, 'Promote to knight').tap();
    await shows(page, 'Whiteout played 5...');
    await page.reload();
    await page.locator('.move', { hasText: 'bxa8=N' }).waitFor({ state: 'attached' });
  }, { ...PHONE, before: BEFORE_PROMOTION }));

test('the board shows dots, the last move, check, arrows and circles, and it flips', () =>
  site.visit('#/play', async (page) => {
    await page.locator('.square.check').waitFor();
    assert.equal(await page.locator('.square.last').count(), 2);
    await page.mouse.click(...(await centre(page, 'b1')));
    await page.locator('.square.selected').waitFor();
    assert.equal(await page.locator('.square.dot').count(), 2);
    await page.keyboard.press('f');
    await page.locator('.files.flipped').waitFor();
    await drag(page, 'g1f3', 'right');
    await drag(page, 'e4e4', 'right');
    await page.locator('.shapes:has(path):has(circle)').waitFor();
    await drag(page, 'h2h4');
    await drag(page, 'c2c3');
    await page.locator('.move', { hasText: 'c3' }).first().waitFor();
    assert.equal(await page.locator('.shapes *').count(), 0);
  }, { before: `${savedGame('e2e4 e7e6 d2d4 f8b4')} localStorage['whiteout.settings'] = '{"version":1,"coach":false}';` }));

test('every piece set draws all pieces, on the board and among the captures', () =>
  site.visit('#/play', async (page) => {
    assert.equal(await page.locator('.bottom-player .captured').innerText(), '+3');
    await button(page, 'Settings').click();
    for (const [name, file] of [['Bold', 'bold'], ['Carved', 'carved'], ['Classic', 'standard']]) {
      await page.getByLabel(name).check();
      await page.waitForFunction((file) => {
        const pieces = [...document.querySelectorAll('.piece use, .captured use')];
        return pieces.length === 32 && pieces.every((piece) => piece.href.baseVal.includes(file) && piece.getBBox().height > 15);
      }, file);
    }
  }, { before: BEFORE_PROMOTION }));

const HEAR = `window.pitches = []; const { setValueAtTime } = AudioParam.prototype;
  AudioParam.prototype.setValueAtTime = function (value, time) { if (value > 1) pitches.push(value); return setValueAtTime.call(this, value, time); };`;

test('a move, a capture, a check and low time each have a sound', () =>
  site.visit('#/play', async (page) => {
    const heard = async (act) => {
      await act();
      return String(await (await page.waitForFunction(() => window.pitches.length > 0 && window.pitches.splice(0))).jsonValue());
    };
    const sounds = [await heard(() => {})];
    await page.keyboard.press('ArrowUp');
    await reaches(page, 'rnbqkbnr/pppppppp/8/8/8/8');
    for (let ply = 0; ply < 6; ply += 1) sounds.push(await heard(() => page.keyboard.press('ArrowRight')));
    assert.equal(new Set(sounds).size, 4, sounds.join(' '));
  }, { before: HEAR + savedGame('e2e4 d7d5 e4d5 a7a6 f1b5 c7c6', { control: [600_000, 0], clocks: Array(6).fill(61_000) }) }));

test('the pieces follow the position on a board that cannot be played on', () =>
  site.visit('#/play', async (page) => {
    const places = () => page.locator('.piece:not(.gone)').evaluateAll((pieces) => pieces.map((piece) => piece.style.transform).join());
    await button(page, 'Previous move').click();
    await reaches(page, 'rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2');
    const before = await places();
    await button(page, 'Previous move').click();
    await reaches(page, 'rnbqkbnr/pppp1ppp/8/4p3/4P3/8');
    assert.notEqual(await places(), before);
  }, { before: savedGame('e2e4 e7e5 g1f3 b8c6') }));
