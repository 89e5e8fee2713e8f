// What the tests of the review screen share.

import { reviewed } from './site.mjs';

/** The address of a link that carries `text`, a PGN. */
export const gameLink = (text, query = '') => `#/review?${query && `${query}&`}pgn=${Buffer.from(`${text.trimEnd()}\n\n`).toString('base64url')}`;

/** Runs `use` once the game has been reviewed. */
export const viewing = (site, address, use, options) =>
  site.visit(address, async (page) => {
    await reviewed(page);
    await use(page);
  }, options);

export const move = (page, text) => page.locator('.move', { hasText: text }).first();
/** Waits for the coach's last word, and for `text` in it. */
export const says = (page, text) => page.locator('.speech[aria-busy=false]', { hasText: text }).waitFor();
export const isAt = (page, ply) => page.waitForURL(new RegExp(`[?&]ply=${ply}(&|$)`));
