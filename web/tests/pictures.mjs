// Takes a screenshot of every screen of dist/ into target/screens, at three sizes and in both themes, and
// remakes the pictures in docs/images. `--docs` makes only the latter.

import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { tokensOf } from '../../scripts/markdown.mjs';
import { ROOT, startSite } from './support/site.mjs';
import { tour } from './support/tour.mjs';

const SIZES = { phone: { width: 390, height: 664 }, laptop: { width: 1366, height: 650 }, desktop: { width: 1440, height: 900 } };
// Narrow, so that the text in a picture can be read in a column of prose.
const DOCS_SIZE = { width: 1120, height: 700 };

/** The pictures that the docs show, each named SCREEN.webp or SCREEN-phone.webp after a screen of the tour. */
const wanted = new Set(
  ['README.md', 'docs/guide.md']
    .flatMap((file) => tokensOf(readFileSync(ROOT + file, 'utf8')))
    .filter((token) => token.type === 'image' && token.href.endsWith('.webp'))
    .map((token) => path.basename(token.href, '.webp')),
);

const site = await startSite();

const onEachScreen = (options, shoot) =>
  site.visit('', async (page) => {
    for await (const screen of tour(page)) {
      await page.mouse.move(0, 0);
      await page.waitForTimeout(400);
      await shoot(page, screen);
    }
  }, options);

async function remakeDocs(suffix, options) {
  if (![...wanted].some((name) => name.endsWith(suffix))) return;
  await onEachScreen(options, async (page, screen) => {
    if (!wanted.delete(screen + suffix)) return;
    await page.getByRole('button', { name: 'Dismiss' }).evaluateAll((buttons) => buttons.forEach((button) => button.click()));
    // Playwright itself cannot write WebP, which is a third of the size.
    const session = await page.context().newCDPSession(page);
    const { data } = await session.send('Page.captureScreenshot', { format: 'webp', quality: 80 });
    writeFileSync(`${ROOT}docs/images/${screen}${suffix}.webp`, data, 'base64');
  });
}

try {
  await remakeDocs('-phone', { viewport: SIZES.phone, colorScheme: 'dark' });
  await remakeDocs('', { viewport: DOCS_SIZE });
  if (wanted.size > 0) throw new Error(`the tour has no screen for ${[...wanted].join(', ')}`);
  if (!process.argv.includes('--docs')) {
    mkdirSync(`${ROOT}target/screens`, { recursive: true });
    for (const [size, viewport] of Object.entries(SIZES)) {
      await onEachScreen({ viewport }, async (page, screen) => {
        for (const colorScheme of ['light', 'dark']) {
          await page.emulateMedia({ colorScheme });
          await page.screenshot({ path: `${ROOT}target/screens/${screen}-${size}-${colorScheme}.png`, animations: 'disabled' });
        }
      });
    }
  }
} finally {
  await site.stop();
}
