import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { button, link, shows, startSite } from './support/site.mjs';

let site;
before(async () => (site = await startSite()));
after(() => site.stop());

const SCREENS = ['Play', 'Review', 'Train', 'Library', 'Puzzles', 'Insights', 'Analyse', 'Arena', 'Profiles'];

async function assertInView(page, locator, leastSide) {
  const [{ x, y, width, height }, window] = [await locator.boundingBox(), page.viewportSize()];
  const where = `${locator} at ${[x, y, width, height]} in ${window.width}x${window.height}`;
  assert.ok(x >= 0 && y >= 0 && x + width <= window.width + 0.5 && y + height <= window.height + 0.5, `cut off: ${where}`);
  assert.ok(Math.min(width, height) >= leastSide, `too small: ${where}`);
}

for (const [width, height] of [[360, 640], [844, 340], [1366, 650]]) {
  test(`at ${width}x${height} every screen is at most two taps away`, () =>
    site.visit('', async (page) => {
      const navigation = page.getByRole('navigation');
      await link(navigation, 'Home').waitFor();
      for (const name of SCREENS) {
        if (!(await link(navigation, name).isVisible())) await button(navigation, 'More').tap();
        await assertInView(page, link(navigation, name), 44);
        await link(navigation, name).tap();
        await page.waitForFunction((title) => document.title === title && !document.querySelector(':popover-open'), `${name} · Whiteout`);
      }
    }, { viewport: { width, height }, hasTouch: true, reducedMotion: 'reduce' }));
}

test('a puzzle and its buttons fit every window', () =>
  site.visit('#/puzzles', async (page) => {
    await shows(page, 'Find the move');
    for (const [width, height] of [[360, 640], [390, 664], [844, 340], [768, 1024], [1366, 650], [1440, 900]]) {
      await page.setViewportSize({ width, height });
      await assertInView(page, page.locator('.board'), 0.65 * Math.min(width, height));
      await assertInView(page, button(page, 'Show the answer'), 44);
      await button(page, 'Show the answer').click({ trial: true });
      assert.equal(await page.evaluate(() => [document.documentElement, document.querySelector('.panel')].some((box) => box.scrollHeight > box.clientHeight)), false);
    }
  }));

test('? lists the shortcuts, except while text is being typed', () =>
  site.visit('#/review', async (page) => {
    const list = page.getByRole('dialog', { name: 'Keyboard shortcuts' });
    await page.locator('#source').press('?');
    assert.deepEqual([await page.locator('#source').inputValue(), await list.isVisible()], ['?', false]);
    await link(page.getByRole('navigation'), 'Train').press('?');
    await list.getByText('Flip the board').waitFor();
    await page.keyboard.press('Escape');
    await list.waitFor({ state: 'hidden' });
  }));
