import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { after, before, test } from 'node:test';
import { startSite } from './support/site.mjs';
import { tour } from './support/tour.mjs';

let site;
before(async () => (site = await startSite()));
after(() => site.stop());

for (const [colorScheme, width, height] of [['light', 1440, 900], ['dark', 390, 844]]) {
  test(`on every screen, ${colorScheme} at ${width} pixels, axe finds nothing serious and nothing overflows`, () =>
    site.visit('', async (page) => {
      await page.addScriptTag({ path: createRequire(import.meta.url).resolve('axe-core') });
      const faults = [];
      for await (const screen of tour(page)) {
        const { violations } = await page.evaluate(() => window.axe.run());
        const serious = violations.filter(({ impact }) => ['serious', 'critical'].includes(impact));
        faults.push(...serious.map(({ id, nodes }) => `${screen}: ${id}: ${nodes[0].html}`));
        if (await page.evaluate(() => document.documentElement.scrollWidth > innerWidth)) faults.push(`${screen}: too wide`);
      }
      assert.deepEqual(faults, []);
      // Text that is caught while it fades in has no contrast yet.
    }, { colorScheme, reducedMotion: 'reduce', viewport: { width, height } }));
}
