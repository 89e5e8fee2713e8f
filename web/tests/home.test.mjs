import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { SAMPLE, link, restore, shows, startSite, type } from './support/site.mjs';

let site;
before(async () => (site = await startSite()));
after(() => site.stop());

const PHONE = { viewport: { width: 390, height: 664 }, hasTouch: true };
const goHome = (page) => link(page.getByRole('navigation'), 'Home').tap();

test('a newcomer is one tap from a game, and finds it waiting on their return', () =>
  site.visit('', async (page) => {
    await link(page, 'Play a game').tap();
    await type(page, 'e4');
    await shows(page, 'Whiteout played 1...');
    await goHome(page);
    await page.getByRole('link', { name: /Your game is waiting.*at move 2/ }).tap();
    await shows(page, 'Whiteout played 1...');
    assert.deepEqual(site.asked, []);
  }, PHONE));

test('a returning player sees their cards and trend, and is one tap from their latest game', () =>
  site.visit('#/library', async (page) => {
    await restore(page, SAMPLE);
    await shows(page, 'The backup is restored');
    await goHome(page);
    await shows(page, /1 position due again, and \d+ new/);
    await shows(page, /\d+% accuracy in your last 10 games/);
    const latest = page.locator('.latest .game-row').first();
    const address = await latest.getAttribute('href');
    await latest.tap();
    await page.locator('main.review').waitFor();
    assert.ok(page.url().includes(address));
  }, { ...PHONE, before: `{ const now = Date.now; Date.now = () => now() + ${3650 * 86_400_000}; }` }));
