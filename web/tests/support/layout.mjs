// What the tests of the layout share.

export const SIZES = [[360, 640], [390, 664], [844, 340], [768, 1024], [1366, 650], [1440, 900]];

export const encloses = (outer, inner) =>
  inner.x >= outer.x - 1 && inner.y >= outer.y - 1 && inner.x + inner.width <= outer.x + outer.width + 1 && inner.y + inner.height <= outer.y + outer.height + 1;

export const scrolls = (page) => page.evaluate(() => document.documentElement.scrollWidth > innerWidth || document.documentElement.scrollHeight > innerHeight);

export const showsCurrentMove = (page) =>
  page.waitForFunction(() => {
    const [list, move] = ['.moves', '.moves [aria-current]'].map((selector) => document.querySelector(selector).getBoundingClientRect());
    return move.top >= list.top - 1 && move.bottom <= list.bottom + 1 && move.left >= list.left - 1 && move.right <= list.right + 1;
  });
