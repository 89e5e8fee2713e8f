// The review screen fits every window, and holds still.

import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { SIZES, encloses, scrolls, showsCurrentMove } from './support/layout.mjs';
import { OPERA, pgn } from './support/mock.mjs';
import { gameLink, isAt, says, viewing } from './support/review.mjs';
import { button, centre, open, reaches, startSite } from './support/site.mjs';

let site;
before(async () => (site = await startSite()));
after(() => site.stop());

const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
const isLayer = (page) => page.waitForFunction(() => /"shows_details":true|"guide":\{/.test(history.state));

test('board, sentence and Next are in view together at every size, and nothing jumps', () =>
  viewing(site, gameLink(pgn({}, OPERA), 'ply=16'), async (page) => {
    const parts = [page.locator('.board'), page.locator('.words'), button(page, 'Next move'), page.locator('.proofs'), page.locator('.moves')];
    const boxes = () => Promise.all(parts.map((part) => part.boundingBox()));
    for (const [width, height] of SIZES) {
      await page.setViewportSize({ width, height });
      await page.locator('.move').nth(15).click();
      const [size, first] = [`${width}x${height}`, await boxes()];
      const [board, words, next, , moves] = first;
      for (const box of first) assert.ok(encloses({ x: 0, y: 0, width, height }, box), size);
      assert.ok(board.width >= 0.65 * Math.min(width, height), size);
      assert.ok(words.height >= 56, size);
      assert.ok(width > 1000 ? moves.height >= 6 * 30 : Math.min(next.width, next.height) >= 44, size);
      assert.ok(!(await scrolls(page)), size);
      for (const name of ['9. Bg5', '9... b5', '10. Nxb5']) {
        await button(page, 'Next move').tap();
        await says(page, name);
        await showsCurrentMove(page);
        assert.deepEqual(await boxes(), first, size);
      }
    }
  }, { hasTouch: true }));

test('on a phone the details are one tap away, and a turning point leads back to the board', () =>
  viewing(site, gameLink(pgn({})), async (page) => {
    await button(page, 'Details').tap();
    await page.locator('.turning-points button', { hasText: 'Nf6' }).tap();
    await page.locator('.details').waitFor({ state: 'hidden' });
    await says(page, '3... Nf6');
  }, PHONE));

test('Back closes the details and the guided review, and closing them leaves no step in the history', () =>
  site.visit('#/review', async (page) => {
    await open(page, gameLink(pgn({}), 'side=black'));
    await button(page, 'Details').tap();
    await isLayer(page);
    await page.goBack();
    await page.locator('.details').waitFor({ state: 'hidden' });

    await button(page, 'Guided review').dblclick();
    await says(page, 'Find a better move');
    await isLayer(page);
    await page.goBack();
    await says(page, 'Game review');
    await page.goForward();
    await says(page, 'Find a better move');
    await button(page, 'Back to the review').tap();
    await isAt(page, 6);
    await page.goBack();
    await page.locator('#source').waitFor();
  }, PHONE));

test('a swipe or a held button steps through the game, and a dragged piece does not', () =>
  viewing(site, gameLink(pgn({})), async (page) => {
    const device = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) => device.send('Input.dispatchTouchEvent', { type, touchPoints });
    const slide = async ([x, y], by) => {
      await touch('touchStart', { x, y });
      for (const part of [0.3, 0.6, 1]) await touch('touchMove', { x: x + part * by, y });
      await touch('touchEnd');
    };
    const middle = async (part) => {
      const { x, y, width, height } = await part.boundingBox();
      return [x + width / 2, y + height / 2];
    };
    await slide(await middle(page.locator('.words')), -90);
    await says(page, '1. e4');
    await slide(await centre(page, 'f5'), -90);
    await says(page, '1... e5');
    await slide(await centre(page, 'g2'), -90);
    await slide(await centre(page, 'c5'), 90);
    await says(page, '1. e4');

    const [x, y] = await middle(button(page, 'Next move'));
    await touch('touchStart', { x, y });
    await reaches(page, 'r1bqkb1r/pppp1Qpp');
    await touch('touchEnd');
    await button(page, 'Previous move').tap();
    await says(page, '3... Nf6');
  }, PHONE));
