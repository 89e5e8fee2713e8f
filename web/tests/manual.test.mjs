// What the manual offers: the Help page, the licences, and the example of embedding the engine.

import assert from 'node:assert/strict';
import { cp, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { after, before, test } from 'node:test';
import { IF_OPTIMISED } from './support/build.mjs';
import { ROOT, button, keptFiles, shows, startSite } from './support/site.mjs';

let site;
before(async () => (site = await startSite()));
after(() => site.stop());

for (const [kind, threads] of [['isolated', 2], ['plain', 1]]) {
  test(`the example finds a mate with nothing but the engine folder, on a host that is ${kind}`, async (context) => {
    const folder = await mkdtemp(`${tmpdir()}/whiteout-`);
    context.after(() => rm(folder, { recursive: true }));
    await cp(`${ROOT}examples/embed`, folder, { recursive: true });
    await cp(`${ROOT}dist/engine`, `${folder}/engine`, { recursive: true });
    site.folder = folder;
    await site.visit('', async (page) => {
      await shows(page, `Ready. Threads: ${threads}`);
      await button(page, 'Analyse').click();
      await shows(page, 'bestmove b1b8');
    }, { kind });
  });
}

test('Help opens offline with its pictures, fits a phone, and leads back to the site', () =>
  site.visit('', async (page) => {
    await keptFiles(page);
    site.isDown = true;
    await page.context().setOffline(true);
    await page.goto(new URL('help.html', page.url()).href);
    await page.getByRole('navigation', { name: 'Contents' }).getByRole('link', { name: 'Your data' }).click();
    assert.ok(await page.locator('h2:target').isVisible());
    const widths = await page.locator('main img').evaluateAll((pictures) => pictures.map((picture) => picture.naturalWidth));
    assert.ok(widths.length > 0 && widths.every(Boolean), String(widths));
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
    await page.getByRole('link', { name: 'Back to Whiteout' }).click();
    await shows(page, 'A chess coach');
  }, { viewport: { width: 390, height: 664 } }));

test('Help leads to the licences of the page and of the engine', IF_OPTIMISED, () =>
  site.visit('help.html', async (page) => {
    await page.getByRole('link', { name: 'Third-party licences' }).click();
    await page.waitForURL(/THIRD-PARTY/);
    const text = await page.locator('body').textContent();
    for (const name of ['Cburnett', 'leptos', 'wasm-bindgen-rayon']) assert.ok(text.includes(name), name);
  }));
