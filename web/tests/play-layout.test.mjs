// The play screen fits every window, and holds still.

import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { SIZES, encloses, scrolls, showsCurrentMove } from './support/layout.mjs';
import { says } from './support/review.mjs';
import { button, centre, link, savedGame, shows, startSite } from './support/site.mjs';

let site;
before(async () => (site = await startSite()));
after(() => site.stop());

const MOVES = 'e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5a4 g8f6 e1g1 f8e7 f1e1 b7b5 a4b3 d7d6 c2c3 e8g8 h2h3 c6a5 b3c2 c7c5';
const GAME = savedGame(MOVES, { control: [900_000, 0], clocks: Array(20).fill(900_000) });

for (const [width, height] of [...SIZES, [1024, 768], [1120, 700]]) {
  const isTouched = width < 1000;
  test(`at ${width}x${height} the board, the coach and Hint are in view together, and nothing jumps`, () =>
    site.visit('#/play', async (page) => {
      const parts = [page.locator('.board'), page.locator('.coach'), button(page, 'Hint'), page.locator('.bottom-player .clock')];
      const boxes = () => Promise.all(parts.map((part) => part.boundingBox()));
      const first = await boxes();
      const [board, , hint] = first;
      for (const box of first) assert.ok(encloses({ x: 0, y: 0, width, height }, box));
      assert.ok(encloses(await page.locator('.panel').boundingBox(), hint));
      assert.ok(board.width >= 0.65 * Math.min(width, height) && Math.min(hint.width, hint.height) >= 44);

      await button(page, 'Hint')[isTouched ? 'tap' : 'click']();
      await says(page, 'Hint 1 of 3');
      for (const square of ['d2', 'd4']) await (isTouched ? page.touchscreen.tap(...(await centre(page, square))) : page.mouse.click(...(await centre(page, square))));
      await shows(page, 'Whiteout played 11...');
      await says(page, '11. d4');
      assert.deepEqual((await boxes()).slice(0, 3), first.slice(0, 3));
      assert.ok(!(await scrolls(page)));
      if (width > 1300) {
        assert.ok((await page.locator('.moves').boundingBox()).height >= 6 * 30);
        await showsCurrentMove(page);
      }
    }, { before: GAME, viewport: { width, height }, hasTouch: isTouched, isMobile: isTouched }));
}

test('on a phone the rarer tools are in a menu, and a finished game offers its ways on in view', () =>
  site.visit('#/play', async (page) => {
    await button(page, 'Options').tap();
    await button(page, 'Resign').tap();
    await button(page, 'Yes, resign').tap();
    for (const way of [link(page, 'Review this game'), button(page, 'Rematch')]) {
      assert.ok(encloses(await page.locator('.panel').boundingBox(), await way.boundingBox()));
    }
  }, { before: GAME, viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true }));
